# `make` builds receiver.hex and marker-0.hex to marker-8.hex in OUT.
OUT ?= build
CC = avr-gcc
CFLAGS = -std=gnu11 -O2 -Wall -Wextra -Werror
NAMES = receiver $(addprefix marker-,0 1 2 3 4 5 6 7 8)

all: $(NAMES:%=$(OUT)/%.hex)

$(OUT)/receiver.elf: receiver.c protocol.h | $(OUT)
	$(CC) $(CFLAGS) -mmcu=atmega328p -DF_CPU=16000000UL -o $@ $<

$(OUT)/marker-%.elf: marker.c protocol.h | $(OUT)
	$(CC) $(CFLAGS) -mmcu=attiny85 -DF_CPU=8000000UL -DMARKER=$* -o $@ $<

%.hex: %.elf
	avr-objcopy -O ihex -j .text -j .data $< $@

$(OUT):
	mkdir -p $@

.SECONDARY:
.PHONY: all
