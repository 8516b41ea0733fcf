/* Where the axes of each model of pad and joystick rest, and how far they travel. A change shows
 * when the devices' timers next run. */
#ifndef LATCH_CORE_DEVICE_CALIBRATION_H
#define LATCH_CORE_DEVICE_CALIBRATION_H

#include "core/device/memory.h"

/* An axis that has moved less than this has hardly moved. */
#define LATCH_LEAST_TRAVEL 0.25
/* One that is nearer than this to its rest is at rest. */
#define LATCH_REST_MARGIN 0.1
/* One that rests further out than this is a pedal. */
#define LATCH_PEDAL_REST 0.75

enum { LATCH_MOST_CALIBRATIONS = 128, LATCH_CALIBRATED_AXES = LATCH_JOY_AXES + 6 };

/* The positions that read -1, 0 and 1. A capture's guess instead has its rest at one end. */
typedef struct {
  double low, rest, high;
} latch_travel;

/* Recordings store these as they are, and any finite numbers may come back. */
typedef struct latch_calibration {
  double axis;        /* a latch_axis_number; 0 ends the list */
  double model, twin; /* a twin of 0 stands for all of the model */
  double made_on;     /* the device, or 0 if it was loaded */
  latch_travel travel;
} latch_calibration;

/* From 1: a joystick's axes, the two triggers, and x and y of each stick. It is 0 for any other. */
int latch_axis_number(int source, bool is_y);

/* The device's own calibration of an axis, or else its model's, or NULL. */
latch_calibration *latch_find_calibration(const latch_device *device, int axis);

/* Gives the list its memory, and says whether there was any. */
bool latch_provide_calibrations(latch_devices *devices);

/* Replaces the one of that axis, model and twin. Says whether there was room. */
bool latch_put_calibration(latch_devices *devices, latch_calibration calibration);

/* The same for a device's model, or for it alone while its twin is connected. */
bool latch_calibrate(const latch_device *device, int axis, latch_travel travel);

void latch_drop_calibration(latch_devices *devices, latch_calibration *calibration);

/* What an axis reads at a position. */
double latch_calibrated(const latch_device *device, int axis, double position);

/* Widens a guess to a position that is beyond its end, and drops one that it proves wrong. */
void latch_revise_guess(const latch_device *device, int axis, double position);

/* Calibrates an axis by the positions that it has had, unless it has hardly moved. */
bool latch_calibrate_by(const latch_device *device, int axis, latch_travel seen);

void latch_describe_calibrations(const latch_device *window, latch_sink sink);
void latch_recall_calibrations(latch_devices *devices, const latch_event *event);
void latch_free_calibrations(latch_devices *devices);

#endif
