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
#define LONG_BURST 634  /* 24 cycles */
#define SHORT_BURST 264 /* 10 cycles */
#define DARK_AT 756     /* from the frame's start until the dark sample is held */
#define SLOT 1050       /* from one held sample to the next */
#define LEAD 500        /* from a short burst's start until its sample is held */
#define TRACKING 96     /* for which the sample-and-holds follow their inputs before that */

/* An infrared receiver may answer from 105 to 395 after a burst begins. Either way, a flash of this
 * length covers the time in which the sample is taken. */
#define FLASH 450

#define GAIN_STEPS 4
#define TOO_BRIGHT 920
#define TOO_DIM 400

#endif
