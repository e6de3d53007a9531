/* What the receiver, the markers and ../protocol.py agree on. Times are in microseconds.
 *
 * A frame opens with a long burst of the carrier, after which the dark sample is held. Then each
 * marker has a slot: a short burst, its flash, and a held sample. A sample is converted while the
 * next burst goes out, so a slot is little longer than its eight conversions.
 */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#define BAUD 500000UL
#define SYNC_0 0xA5
#define SYNC_1 0x5A
#define VERSION 1

#define FEW_MARKERS 3
#define FEW_PERIOD 5000
#define MANY_MARKERS 9
#define MANY_PERIOD 12500

#define CARRIER_HZ 37900UL
#define LONG_BURST 660  /* 25 cycles */
#define SHORT_BURST 264 /* 10 cycles */
#define DARK_AT 756     /* from the frame's start; every sample is held 96 after its burst ends */
#define SLOT 1050

/* An infrared receiver answers 105 to 265 after a burst begins. Either way, a flash of this length
 * covers the 96 in which the sample is taken. */
#define FLASH 300

#define GAIN_STEPS 4
#define TOO_BRIGHT 920
#define TOO_DIM 400

#endif
