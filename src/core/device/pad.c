/* A gamepad is nothing but its rows. */
#include "core/device/pluggable.h"

const latch_device_class latch_pad_class = {sizeof(latch_pluggable), latch_pluggable_hear,
                                            latch_pluggable_cancel, latch_pluggable_refresh,
                                            latch_pluggable_describe};
