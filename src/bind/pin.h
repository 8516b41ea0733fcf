/* LuaJIT unloads a module as its state closes, and only then runs the finalizers of what earlier
 * finalizers have made. So the module asks the system to keep it loaded. */
#ifndef LATCH_BIND_PIN_H
#define LATCH_BIND_PIN_H

void latch_pin_module(void);

#endif
