---@meta
-- Annotations for the public methods that are written in C, and for the tables that scripts
-- declare. Nothing loads this file.
-- luacheck: no unused

---@alias latch.PadKind "generic"|"xbox"|"playstation"|"nintendo"
---@alias latch.Battery "empty"|"low"|"medium"|"full"|"wired"
---@alias latch.Sources string|string[]
---@alias latch.Devices latch.DeviceName|latch.DeviceName[]
---@alias latch.Blocks "all"|"bound"|"none"|latch.Devices

---A table of options. The checker would let a misspelt one pass, so this gives every other key a
---type that no value has.
---@class latch.Strict
---@field [string] "no such option"

---The options that can be given for the sources of one prefix.
---@class latch.Shaping: latch.Strict
---@field deadzone? number
---@field outer? number
---@field shape? "radial"|"axial"
---@field curve? number
---@field scale? number
---@field scale_x? number
---@field scale_y? number
---@field invert_x? boolean
---@field invert_y? boolean
---@field press? number
---@field release? number
---@field rate? number
---@field opposite? "neutral"|"last"|"first"|"up"
---@field snapback? number
---@field space? "player"|"local"|"world"
---@field tighten? number
---@field smooth? number
---@field ways? 0|4|8
---@field unless? string|false

---The list part is the action's bindings.
---@class latch.ActionDeclaration: latch.Shaping
---@field [integer] string
---@field type? "button"|"axis"|"vector"|"delta"|"pointer"
---@field negative? latch.Sources
---@field positive? latch.Sources
---@field left? latch.Sources
---@field right? latch.Sources
---@field up? latch.Sources
---@field down? latch.Sources
---@field key? latch.Shaping
---@field mouse? latch.Shaping
---@field touch? latch.Shaping
---@field pad? latch.Shaping
---@field gyro? latch.Shaping
---@field joy? latch.Shaping
---@field hold? number
---@field within? number
---@field click? boolean|number
---@field drag? boolean|number
---@field at? string
---@field bounds? latch.Rectangle|number[]
---@field taps? integer
---@field gap? number
---@field exact? boolean
---@field toggle? boolean|"tap"
---@field turbo? number
---@field cooldown? number
---@field retrigger? boolean
---@field linger? boolean
---@field ramp? number
---@field fine? boolean
---@field carry? boolean
---@field always? boolean
---@field fixed? boolean
---@field repeats? number[]

---@class latch.ContextDeclaration: latch.Strict
---@field actions? table<string, latch.ActionDeclaration|string>
---@field blocks? latch.Blocks
---@field text? boolean
---@field keeps? string|string[]
---@field group? string

---@class latch.Declaration: latch.Strict
---@field actions? table<string, latch.ActionDeclaration|string>
---@field contexts? table<string, latch.ContextDeclaration>
---@field devices? latch.Devices

---@class latch.Input
---@field keyboard latch.Keyboard
---@field mouse latch.Mouse
---@field touch latch.Touch
---@field pads latch.Pad[] sixteen slots
---@field joysticks latch.Joystick[] eight slots
local Input = {}

---Collects events and starts a frame.
---@return boolean running
---@return ("quit"|"end")? reason
function Input:poll() end

---Whether a capture waits, or has ended in this frame.
---@return boolean
function Input:capturing() end

---Iterates over the fixed steps that are owed, giving the length of each in seconds.
---@return fun(): number?
function Input:steps() end

---Runs one step, which takes the polled events up to `time`, or all of them.
---@param step fun(dt: number)
---@param time? number
function Input:step(step, time) end

---Drops the time owed, and the presses and motion that no step has seen.
function Input:skip() end

---Sleeps, by default until the next step is due, collecting events as they come.
---@param seconds? number
function Input:wait(seconds) end

---The fraction of a step that is left over.
---@return number
function Input:alpha() end

---The seconds from the input's creation to the end of the tick.
---@return number
function Input:time() end

---How many events were cut from the tick's listing.
---@return integer
function Input:dropped() end

---@return boolean
function Input:focused() end

---@return integer? width nil if there is no window
---@return integer? height
---@return lightuserdata? handle an `SDL_Window *`
function Input:window() end

---Gives the clipboard's text, or sets it.
---@param text? string
---@return string|true|nil result the text; or when setting, true or nil
---@return string? message
---@overload fun(self: latch.Input): string
function Input:clipboard(text) end

---Whether it is being recorded, or nil and a message once a write has failed.
---@return boolean? recording
---@return string? message
function Input:recording() end

---@return true? complete nil if a write failed
---@return string? message
function Input:stop_recording() end

---@return true? closed nil if a write to its recording failed; it is closed all the same
---@return string? message
function Input:close() end

---What Controls, tracks and devices all answer, for the current tick.
---@class latch.Queries
local Queries = {}

---Whether it is held at the end of the tick.
---@param name string
---@return boolean
function Queries:down(name) end

---Whether it went down, however briefly.
---@param name string
---@return boolean
function Queries:pressed(name) end

---Whether the player let go of it.
---@param name string
---@return boolean
function Queries:released(name) end

---Whether it ended without the player letting go.
---@param name string
---@return boolean
function Queries:cancelled(name) end

---@param name string
---@return integer
function Queries:press_count(name) end

---@param name string
---@return integer
function Queries:release_count(name) end

---The seconds it has been down; on the tick of its release, how long it was; else 0.
---@param name string
---@return number
function Queries:duration(name) end

---True on the press, and then at intervals while it is held.
---@param name string
---@return boolean
function Queries:repeated(name) end

---The level of a button or axis, or a one-dimensional delta.
---@param name string
---@return number
function Queries:value(name) end

---@param name string
---@return number x
---@return number y
function Queries:vector(name) end

---@param negative string
---@param positive string
---@return -1|0|1
function Queries:axis(negative, positive) end

---@class latch.Device: latch.Queries

---@class latch.Keyboard: latch.Device
local Keyboard = {}

---What was typed in the tick, in UTF-8.
---@return string
function Keyboard:text() end

---@return string pending what the IME has not yet committed
---@return integer cursor in characters
function Keyboard:composition() end

---@class latch.Mouse: latch.Device
local Mouse = {}

---@return number? x nil until the pointer has been over the window
---@return number? y
function Mouse:position() end

---@return boolean
function Mouse:moved() end

---@return boolean
function Mouse:inside() end

---Sets the mode if one is given, and gives the mode.
---@param mode? "free"|"confined"|"locked"
---@return ("free"|"confined"|"locked")? mode nil if the platform refused
---@return string? message
function Mouse:mode(mode) end

---Puts the cursor at a point of the viewport, as of the next poll. That is no motion.
---@param x number
---@param y number
---@return true? done nil if the mouse is locked, or there is no window
---@return string? message
function Mouse:warp(x, y) end

---@class latch.Touch: latch.Device
local Touch = {}

---@return { id: integer, x: number, y: number }[]
function Touch:fingers() end

---The tick's zoom factor; 1 when there is none.
---@return number
function Touch:pinch() end

---What pads and joysticks share.
---@class latch.Pluggable: latch.Device
local Pluggable = {}

---@return boolean
function Pluggable:connected() end

---@return string?
function Pluggable:name() end

---A source's value or vector before its dead zone.
---@param name string
---@return number x
---@return number? y
function Pluggable:raw(name) end

---"axes" takes the present positions as rest, and learns each axis's travel until "done". A pad
---also measures its gyro's bias, for some seconds (2) or from now on with "auto".
---@param what? "axes"|"done"|"reset"|"auto"|number
---@return boolean taken false if there was nothing to calibrate
function Pluggable:calibrate(what) end

---@class latch.Joystick: latch.Pluggable
local Joystick = {}

---Sets a wheel's forces until the next call. Each is 0 by default.
---@param constant? number from -1 to 1; positive turns it to the right
---@param spring? number from 0 to 1
---@param damper? number from 0 to 1
---@return boolean taken false if it has no forces
function Joystick:force(constant, spring, damper) end

---@class latch.Pad: latch.Pluggable
local Pad = {}

---@return latch.PadKind?
function Pad:kind() end

---@return latch.Battery? level nil if it is not known
function Pad:battery() end

---The fingers on its touchpad, with positions from 0 to 1.
---@return { id: integer, x: number, y: number }[]
function Pad:fingers() end

---@return ("none"|"measuring"|"done")? state nil if it has no gyro
function Pad:calibration() end

---Adds a request to the motors, each from 0 to 1.
---@param low number
---@param high number
---@param seconds number
---@param attack? number the seconds that it takes to rise
---@param fade? number the last seconds, in which it falls
function Pad:rumble(low, high, seconds, attack, fade) end

---The same, for the motors in the triggers.
---@param left number
---@param right number
---@param seconds number
---@param attack? number
---@param fade? number
---@return boolean taken false if it has none
function Pad:rumble_triggers(left, right, seconds, attack, fade) end

---Ends every request to the motors.
function Pad:stop_rumble() end

---Sets the light's colour, each part from 0 to 1.
---@param red number
---@param green number
---@param blue number
---@return boolean taken
function Pad:led(red, green, blue) end

---Shows a player number on the pad; 0 shows none.
---@param number integer
---@return boolean taken
function Pad:player(number) end

---What Controls and tracks share.
---@class latch.Actions: latch.Queries
local Actions = {}

---Spends the oldest unspent press that is at most `seconds` old, and says whether there was one.
---@param name string
---@param seconds? number by default 0: this tick
---@return boolean
function Actions:take(name, seconds) end

---@class latch.ActionTable
---@field down boolean
---@field pressed boolean
---@field released boolean
---@field cancelled boolean
---@field value number of all but a vector
---@field x number of a vector
---@field y number

---A plain table that always holds the current tick's answers.
---@param name string
---@return latch.ActionTable
function Actions:action(name) end

---Where a vector action pointed in the latest step, as `latch.motion` sees it.
---@param name string
---@return integer digit as on a number pad: 2 is down, 6 right and 5 at rest
function Actions:numpad(name) end

---Where the latest press of a button began, if it has had one at a known place.
---@param name string
---@return number? x
---@return number? y
function Actions:origin(name) end

---A hash of the packed format and the actions' names and types, for peers to compare.
---@return string
function Actions:layout() end

---@class latch.Controls: latch.Actions
local Controls = {}

---Whether a stick or trigger gave the value.
---@param name string
---@return boolean
function Controls:analog(name) end

---The last device that was really used.
---@return string?
function Controls:last_device() end

---Sets an action as one more binding would.
---@param name string
---@param x number|boolean
---@param y? number
function Controls:inject(name, x, y) end

---Cancels what an action or direction holds, a toggle included, and drops its unspent presses.
---@param name string
function Controls:clear(name) end

---Adds a request to the motors of the player's pads.
---@param low number
---@param high number
---@param seconds number
---@param attack? number
---@param fade? number
function Controls:rumble(low, high, seconds, attack, fade) end

---The same, for the motors in their triggers.
---@param left number
---@param right number
---@param seconds number
---@param attack? number
---@param fade? number
---@return boolean taken
function Controls:rumble_triggers(left, right, seconds, attack, fade) end

---Sets the forces of the player's wheels.
---@param constant? number
---@param spring? number
---@param damper? number
---@return boolean taken
function Controls:force(constant, spring, damper) end

---Ends every request to the motors of the player's pads.
function Controls:stop_rumble() end

---How many edges were cut from the tick's listing.
---@return integer
function Controls:dropped() end

---The last step's actions, as a string of fixed length.
---@return string
function Controls:pack() end

---Ends it now rather than when it is collected.
function Controls:close() end

---@class latch.Track: latch.Actions
local Track = {}

---Runs one step. nil cancels everything and forgets the baseline.
---@param packed string?
function Track:advance(packed) end

---@return string
function Track:snapshot() end

---@param snapshot string
function Track:restore(snapshot) end

---@class latch.Fake
local Fake = {}

---Moves the clock on.
---@param seconds number
function Fake:advance(seconds) end

---@class latch.Feed
local Feed = {}

---Plugs in a pad. Its name stands for its model.
---@param given? latch.FeedPadOptions
---@return latch.FakePad? pad nil if every slot is taken
---@return string? message
function Feed:plug(given) end

---Plugs in a joystick that is no pad. It has no forces unless `has` says so.
---@param given? latch.FakeJoystickOptions
---@return latch.FakeJoystick? joystick nil if every slot is taken
---@return string? message
function Feed:plug_joystick(given) end
