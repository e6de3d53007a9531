/* A marker, for an ATtiny85 on its own 8 MHz oscillator. Build it with -DMARKER=0 to 8.
 *
 * It counts slots by the time between the bursts that it hears. So a burst that it misses does not
 * make it flash in another marker's slot, and its oscillator may be a tenth fast or slow. */
#include <avr/io.h>
#include <stdint.h>
#include <util/delay.h>

#include "protocol.h"

#if !defined(MARKER) || MARKER < 0 || MARKER >= MANY_MARKERS
#error "Define MARKER, from 0 to 8."
#endif

#define EARS (_BV(PB3) | _BV(PB4)) /* two infrared receivers, each low while it hears the carrier */
#define LEDS PB1

#define TICKS(us) ((uint16_t)((us) / (64000000UL / F_CPU)))
#define LONG_ENOUGH ((LONG_BURST + SHORT_BURST) / 2)
#define FIRST_BURST (DARK_AT + SLOT - LEAD)
#define LONGEST_GAP 3 /* slots, beyond which its clock cannot be trusted to count them */
#define LOST 0xFF

static uint16_t since; /* ticks since the last burst began */

static uint8_t hearing(void) {
    static uint8_t before;
    uint8_t now = TCNT0;
    if (since < 0x8000) since += (uint8_t)(now - before);
    before = now;
    return (PINB & EARS) != EARS;
}

static void flash(void) {
    PORTB |= _BV(LEDS);
    _delay_us(FLASH);
    PORTB &= ~_BV(LEDS);
}

/* The slot of a burst that begins `gap` ticks after that of `slot`, where 0 is the long one's. */
static uint8_t slot_after(uint8_t slot, uint16_t gap) {
    if (slot == LOST) return LOST;
    uint16_t due = slot ? TICKS(SLOT) : TICKS(FIRST_BURST);
    for (uint8_t step = 1; step <= LONGEST_GAP; step++, due += TICKS(SLOT))
        if (gap + TICKS(SLOT * 2 / 5) > due && gap < due + TICKS(SLOT * 2 / 5))
            return slot + step <= MARKER + 1 ? slot + step : LOST;
    return LOST;
}

int main(void) {
    CLKPR = _BV(CLKPCE); /* A new chip divides its clock by eight; this needs no fuse changed. */
    CLKPR = 0;
    DDRB = _BV(LEDS);
    PORTB = EARS;
    TCCR0B = _BV(CS01) | _BV(CS00);

    for (uint8_t slot = LOST;;) {
        while (!hearing()) {}
        slot = slot_after(slot, since);
        since = 0;
        uint8_t mine = slot == MARKER + 1;
        if (mine) {
            flash();
            slot = LOST; /* One flash a frame, whatever it hears, keeps the LEDs cool. */
        }
        while (hearing()) {}
        if (!mine && since > TICKS(LONG_ENOUGH)) slot = 0;
    }
}
