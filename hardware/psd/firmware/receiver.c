/* The receiver, for an ATmega328P at 16 MHz with all eight analogue pins, such as an Arduino Nano.
 * It fires the markers in turn, reads both cameras, and sends each frame as it is converted. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <stdint.h>

#include "protocol.h"

#define LEFT_GAIN PD2  /* and PD3 */
#define RIGHT_GAIN PD4 /* and PD5 */
#define GAIN_PINS (3 << LEFT_GAIN | 3 << RIGHT_GAIN)
#define TRACK PD6  /* high while the sample-and-holds follow their inputs */
#define JUMPER PD7 /* grounded for nine markers */
#define TRIGGER PB3
#define CHANNELS 8

#define TICKS(us) ((uint16_t)((us) * (F_CPU / 8000000UL)))

enum edge { BURST_BEGINS, BURST_ENDS, FOLLOW, HOLD };

static volatile uint8_t markers = FEW_MARKERS;
static volatile uint8_t held;                     /* 1 + the slot that awaits conversion, or 0 */
static volatile uint8_t steps[1 + MANY_MARKERS];  /* each slot's gains, as they are sent */
static uint32_t crc;

static inline void select_gains(uint8_t both) {
    PORTD = (PORTD & ~GAIN_PINS) | (both & 3) << LEFT_GAIN | (both >> 4) << RIGHT_GAIN;
}

/* The frame's timetable. Timer 1 wraps once a frame, and this runs at each edge within it. */
ISR(TIMER1_COMPB_vect) {
    static uint8_t slot, next = BURST_BEGINS;
    switch (next) {
    case BURST_BEGINS:
        TCCR2A |= _BV(COM2A0);
        if (slot == 0) {
            uint8_t many = bit_is_clear(PIND, JUMPER);
            markers = many ? MANY_MARKERS : FEW_MARKERS;
            OCR1A = (many ? TICKS(MANY_PERIOD) : TICKS(FEW_PERIOD)) - 1;
        }
        OCR1B += slot ? TICKS(SHORT_BURST) : TICKS(LONG_BURST);
        next = BURST_ENDS;
        select_gains(steps[slot]);
        break;
    case BURST_ENDS:
        TCCR2A &= ~_BV(COM2A0);
        OCR1B += (slot ? TICKS(LEAD - SHORT_BURST) : TICKS(DARK_AT - LONG_BURST)) - TICKS(TRACKING);
        next = FOLLOW;
        break;
    case FOLLOW:
        PORTD |= _BV(TRACK);
        OCR1B += TICKS(TRACKING);
        next = HOLD;
        break;
    default:
        PORTD &= ~_BV(TRACK);
        held = ++slot;
        if (slot > markers) {
            slot = 0;
            OCR1B = 1;
        } else {
            OCR1B += TICKS(SLOT - LEAD);
        }
        next = BURST_BEGINS;
    }
}

static void put(uint8_t byte) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

/* Sends a byte and adds it to the CRC-32, in about the time that the byte takes on the wire. */
static void send(uint8_t byte) {
    put(byte);
    crc ^= byte;
    for (uint8_t bit = 0; bit < 8; bit++)
        crc = crc & 1 ? crc >> 1 ^ 0xEDB88320UL : crc >> 1;
}

static void send_word(uint16_t word) {
    send(word);
    send(word >> 8);
}

static void begin_conversion(uint8_t channel) {
    ADMUX = _BV(REFS0) | channel;
    ADCSRA |= _BV(ADSC);
}

static uint8_t stepped(uint8_t step, uint16_t peak) {
    if (peak > TOO_BRIGHT) return step ? step - 1 : 0;
    return peak < TOO_DIM && step < GAIN_STEPS - 1 ? step + 1 : step;
}

/* Converts and sends a held sample. Returns the gains that its slot should have next time. */
static uint8_t send_sample(uint8_t gains) {
    uint16_t peaks[2] = {0, 0};
    begin_conversion(0);
    send(gains);
    for (uint8_t channel = 0; channel < CHANNELS; channel++) {
        loop_until_bit_is_clear(ADCSRA, ADSC);
        uint16_t count = ADC;
        if (channel + 1 < CHANNELS) begin_conversion(channel + 1);
        if (count > peaks[channel / 4]) peaks[channel / 4] = count;
        send_word(count);
    }
    return stepped(gains & 3, peaks[0]) | stepped(gains >> 4, peaks[1]) << 4;
}

static void await_slot(uint8_t slot) {
    while (held != slot + 1) {}
}

static void send_frame(uint16_t sequence) {
    while (bit_is_clear(TCCR2A, COM2A0)) {} /* the long burst */
    uint8_t count = markers, left = 0, right = 0;
    crc = 0xFFFFFFFFUL;
    send(SYNC_0);
    send(SYNC_1);
    send(VERSION);
    send(count);
    send_word(sequence);
    await_slot(0);
    send_sample(steps[0]);
    for (uint8_t slot = 1; slot <= count; slot++) {
        await_slot(slot);
        uint8_t gains = steps[slot] = send_sample(steps[slot]);
        if ((gains & 3) > left) left = gains & 3;
        if (gains >> 4 > right) right = gains >> 4;
    }
    /* The dark sample takes the highest gain in use, so that scaling it never magnifies noise. */
    steps[0] = left | right << 4;
    for (uint8_t shift = 0; shift < 32; shift += 8) put(~crc >> shift);
}

int main(void) {
    DDRD = GAIN_PINS | _BV(TRACK);
    PORTD = _BV(JUMPER);
    DDRB = _BV(TRIGGER);

    UBRR0 = F_CPU / 16 / BAUD - 1;
    UCSR0B = _BV(TXEN0);

    DIDR0 = 0x3F;
    ADCSRA = _BV(ADEN) | 7; /* 125 kHz, for all ten bits */
    begin_conversion(0);    /* The first is a slow one. */
    loop_until_bit_is_clear(ADCSRA, ADSC);

    TCCR2A = _BV(WGM21);
    TCCR2B = _BV(CS20);
    OCR2A = F_CPU / 2 / CARRIER_HZ - 1;

    TCCR1B = _BV(WGM12) | _BV(CS11);
    OCR1A = TICKS(FEW_PERIOD) - 1;
    OCR1B = 1;
    TIFR1 = _BV(OCF1B);
    TIMSK1 = _BV(OCIE1B);
    sei();

    for (uint16_t sequence = 0;; sequence++) send_frame(sequence);
}
