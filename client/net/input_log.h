/* The pilot's recent inputs: replayed after each snapshot, and sent until acknowledged. */
#pragma once

#include "proto/snapshot/input_packet.h"

enum { INPUT_LOG_TICKS = CHANGE_AGE_MAX + 1, INPUT_PACKET_NUMBERS = 256 };

typedef struct {
    bool awaited; /* sent, and not yet acknowledged */
    Tick through;
    double sent_s;
} SentInputPacket;

typedef struct {
    Input inputs[INPUT_LOG_TICKS]; /* a ring, by tick */
    Tick first;                    /* the first tick whose input the server is sent */
    Tick newest;
    Tick acknowledged;
    SentInputPacket sent[INPUT_PACKET_NUMBERS];
    uint8_t next_number;
} InputLog;

/* Forgets everything. The next input added is that of `tick` + 1. */
void input_log_restart(InputLog *log, Tick tick);

void input_log_add(InputLog *log, Input input);

const Input *input_log_at(const InputLog *log, Tick tick);

/* Fills in a packet's number, `through` and changes. */
void input_log_fill_packet(InputLog *log, InputPacket *packet, double now_s);

/* Returns the packet of that number, or NULL if it was acknowledged before or never sent. */
const SentInputPacket *input_log_acknowledge(InputLog *log, uint8_t number);
