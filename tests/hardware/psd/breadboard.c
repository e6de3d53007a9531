/* Runs the receiver's and the markers' firmware together in simavr, with the parts between them:
 * infrared receivers, light, gain stages and sample-and-holds.
 *
 * Usage: breadboard FOLDER MARKERS MILLISECONDS DELAY_US MARKER_HZ DEAF_SLOT
 * stdin:  millivolts at unit gain on the eight channels, for the room and then for each marker.
 * stdout: what the receiver sends.   stderr: what was measured, as JSON.
 * DELAY_US is the infrared receivers' own. The last marker does not hear the burst of DEAF_SLOT.
 */
#include <stdio.h>
#include <stdlib.h>

#include "avr_adc.h"
#include "avr_ioport.h"
#include "avr_uart.h"
#include "sim_avr.h"
#include "sim_elf.h"

#define MOST 9
#define SUPPLY_MV 5000
#define CARRIER_GONE_US 20 /* more than half a cycle */

static avr_t *receiver, *markers[MOST];
static int count, lit[MOST], gains, tracking, slot, clashes, spoiled;
static double millivolts[1 + MOST][8], light[8];
static double burst_began = -1e9, last_edge = -1e9, carrier_us, frame_us, slots_us;
static double first_hold, read_at, least_margin = 1e9;
static long edges, holds;

static double now(avr_t *avr) { return avr->cycle * 1e6 / avr->frequency; }

static avr_irq_t *pin(avr_t *avr, char port, int bit) {
    return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), bit);
}

static void drive(double const *values) {
    for (int channel = 0; channel < 8; channel++)
        avr_raise_irq(avr_io_getirq(receiver, AVR_IOCTL_ADC_GETIRQ, channel),
                      values[channel] > SUPPLY_MV ? SUPPLY_MV : values[channel] + 0.5);
}

static void on_byte(avr_irq_t *irq, uint32_t value, void *param) { putchar(value); }

static void on_leds(avr_irq_t *irq, uint32_t value, void *param) { *(int *)param = value & 1; }

static void on_gain(avr_irq_t *irq, uint32_t value, void *param) {
    int bit = 1 << (long)param;
    gains = value & 1 ? gains | bit : gains & ~bit;
}

static void on_conversion(avr_irq_t *irq, uint32_t value, void *param) {
    read_at = now(receiver);
    spoiled += tracking;
}

static void on_carrier(avr_irq_t *irq, uint32_t value, void *param) {
    static uint32_t level;
    double t = now(receiver);
    if ((value & 1) == level) return;
    level = value & 1;
    if (t - last_edge < CARRIER_GONE_US) {
        carrier_us += t - last_edge;
        edges++;
    } else {
        burst_began = t;
    }
    last_edge = t;
}

static void on_track(avr_irq_t *irq, uint32_t value, void *param) {
    double t = now(receiver);
    if ((int)(value & 1) == tracking) return;
    if ((tracking = value & 1)) {
        if (holds && t - read_at < least_margin) least_margin = t - read_at;
        return;
    }
    int shining = 0;
    for (int each = 0; each < count; each++) shining += lit[each];
    clashes += shining > 1 || (shining && (!slot || !lit[slot - 1]));
    for (int channel = 0; channel < 8; channel++) {
        light[channel] = millivolts[0][channel];
        for (int each = 0; each < count; each++)
            light[channel] += lit[each] * millivolts[1 + each][channel];
        light[channel] *= 1 << (gains >> (channel < 4 ? 0 : 2) & 3);
    }
    drive(light);
    if (!slot) {
        frame_us = t - first_hold;
        first_hold = t;
    }
    if (slot == count) slots_us = t - first_hold;
    slot = (slot + 1) % (count + 1);
    holds++;
}

static avr_t *chip(char const *name, char const *path, int hertz) {
    elf_firmware_t firmware = {0};
    avr_t *avr = avr_make_mcu_by_name(name);
    if (!avr || elf_read_firmware(path, &firmware)) exit(1);
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = hertz;
    avr->vcc = avr->avcc = avr->aref = SUPPLY_MV;
    return avr;
}

static void quiet(avr_t *avr, int level, char const *format, va_list arguments) {}

int main(int argc, char **argv) {
    if (argc != 7) return 2;
    char path[4096];
    count = atoi(argv[2]);
    double end = atof(argv[3]) * 1000, delay = atof(argv[4]);
    int deaf_slot = atoi(argv[6]);
    for (int each = 0; each < 8 * (1 + count); each++)
        if (scanf("%lf", &millivolts[each / 8][each % 8]) != 1) return 2;

    avr_global_logger_set(quiet);
    snprintf(path, sizeof path, "%s/receiver.elf", argv[1]);
    receiver = chip("atmega328p", path, 16000000);
    for (int each = 0; each < count; each++) {
        snprintf(path, sizeof path, "%s/marker-%d.elf", argv[1], each);
        markers[each] = chip("attiny85", path, atoi(argv[5]));
        avr_irq_register_notify(pin(markers[each], 'B', 1), on_leds, &lit[each]);
    }
    uint32_t flags = 0; /* Neither echo the bytes nor sleep while the firmware polls. */
    avr_ioctl(receiver, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_irq_register_notify(
        avr_io_getirq(receiver, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_byte, NULL);
    avr_irq_register_notify(
        avr_io_getirq(receiver, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER), on_conversion, NULL);
    for (long bit = 0; bit < 4; bit++)
        avr_irq_register_notify(pin(receiver, 'D', 2 + bit), on_gain, (void *)bit);
    avr_irq_register_notify(pin(receiver, 'D', 6), on_track, NULL);
    avr_irq_register_notify(pin(receiver, 'B', 3), on_carrier, NULL);
    avr_ioport_external_t jumper = {.name = 'D', .mask = 1 << 7, .value = (count == 3) << 7};
    avr_ioctl(receiver, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &jumper);

    for (double t = 0; t < end; t += 2) {
        while (now(receiver) < t) avr_run(receiver);
        int heard = t > burst_began + delay && t < last_edge + delay && last_edge > burst_began;
        static int heard_slot;
        if (!heard) heard_slot = slot;
        for (int each = 0; each < count; each++) {
            int deaf = each == count - 1 && heard_slot == deaf_slot;
            avr_raise_irq(pin(markers[each], 'B', 3 + each % 2), !heard || deaf);
            while (now(markers[each]) < t) avr_run(markers[each]);
        }
    }
    fprintf(stderr,
            "{\"carrier_hz\": %.0f, \"frame_us\": %.1f, \"slots_us\": %.1f, \"clashes\": %d, "
            "\"spoiled\": %d, \"margin_us\": %.1f}\n",
            edges * 5e5 / carrier_us, frame_us, slots_us, clashes, spoiled, least_margin);
    return 0;
}
