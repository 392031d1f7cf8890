---@meta gridmoon
-- The whole mod API, for editors that use lua-language-server. This file is never run.

---@alias Names string|string[] A kind or trait, or a list of them of which any one will do.
---What a field or variable can hold. A table is a list.
---@alias Value boolean|number|string|Dir|Cell|Thing|table|nil

---@class Dir
---@field x integer The change in column of one step.
---@field y integer The change in row of one step.
---@field name "up"|"right"|"down"|"left"
---@field back Dir
---@field left Dir A quarter turn anticlockwise.
---@field right Dir A quarter turn clockwise.

---@type Dir
UP = nil
---@type Dir
RIGHT = nil
---@type Dir
DOWN = nil
---@type Dir
LEFT = nil
---All four, clockwise from up.
---@type Dir[]
DIRS = nil

---The size of the map, in cells.
---@type { width: integer, height: integer }
board = nil

---The level's variables. Undo restores them.
---@type table<string, any>
vars = nil

---A table for notes that last until the turn ends.
---@type table<any, any>
turn = nil

---Anything on the board. Other names are its fields and traits, which can be read and set.
---@class Thing
---@field kind string
---@field cell Cell Nil once it has been removed.
---@field x integer
---@field y integer
---@field index integer? Its number among the things of its kind that the level began with, from 0.
---@field [string] any
local Thing = {}

---Whether it is of a kind or has a trait.
---@param name Names
---@return boolean
function Thing:is(name) end

---Whether it would move if it alone tried to.
---@param dir Dir
---@return boolean
function Thing:can(dir) end

---Makes it try one step in the next beat, pushing if it has the trait `pushes`.
---@param dir Dir
function Thing:go(dir) end

---Like `go`, but it pushes nothing.
---@param dir Dir
function Thing:slide(dir) end

---Puts it in a cell at once, without `try` or `moved` hooks. A solid does not go onto a solid.
---@param to Cell
---@return boolean arrived
function Thing:teleport(to) end

---Changes places with another thing at once, like two teleports.
---@param other Thing
---@return boolean swapped
function Thing:swap(other) end

---Takes it off the board.
function Thing:remove() end

---A place on the map, or in the ring of cells just outside it.
---@class Cell
---@field x integer From 0 at the left.
---@field y integer From 0 at the top.
local Cell = {}

---Whether it, or a thing in it, is of a kind or has a trait.
---@param name Names
---@return boolean
function Cell:has(name) end

---The first thing in it that is of a kind or has a trait.
---@param name Names
---@return Thing?
function Cell:find(name) end

---The things in it, or only those of a kind or trait.
---@param name? Names
---@return Thing[]
function Cell:all(name) end

---The cell beside it, whatever lies between. Nil beyond the ring.
---@param dir Dir
---@param steps? integer How far. Defaults to 1.
---@return Cell?
function Cell:neighbor(dir, steps) end

---Whether a thin wall is on one side of it.
---@param dir Dir
---@return boolean
function Cell:walled(dir) end

---Where a step leads, through `step` hooks. Nil at a thin wall or a closed rim.
---@param dir Dir
---@return Cell? to
---@return Dir facing
function Cell:step(dir) end

---One thing's step in one beat. It lasts only for the hook that gets it.
---@class Move
---@field thing Thing
---@field from Cell
---@field to Cell Nil, in a `blocked` hook, when the step leads nowhere.
---@field dir Dir The direction in which it arrives.
---@field start Dir The direction in which it sets off.
---@field cause "go"|"slide"|"push"|"recruit"|"jump"|"swing"
---@field leader Thing? What pushed or recruited it.
---@field by Thing? The solid thing in its way, in `try` and `blocked`.
---@field height integer? The height at which it arrives. A `try` hook may set it.
local Move = {}

---In `try`: another thing must move too, or this move fails.
---@param thing Thing
---@param dir? Dir Defaults to `start`.
function Move:need(thing, dir) end

---In `try`: another thing comes along if it can.
---@param thing Thing
---@param dir? Dir Defaults to `start`.
function Move:want(thing, dir) end

---In `try`: forbids the move.
function Move:veto() end

---@alias Shape
---| "tile"
---| "wall"
---| "body"
---| "square"
---| "circle"
---| "diamond"
---| "triangle"
---| "arrow"
---| "chevron"
---| "cross"
---| "star"
---| "arc"

---@class Image

---Loads a PNG file that lies beside the mod, for the `image` of a look.
---@param file string
---@return Image
function image(file) end

---Loads a PNG file that lies beside the mod, cut into tiles, for the `image` and `tile` of a look.
---@param file string
---@param width integer Of one tile, in pixels.
---@param height? integer Defaults to the width.
---@return Image
function sheet(file, width, height) end

---@class Audio

---@alias SoundName "step"|"push"|"bump"|"slide"|"eat"|"fall"|"explode"|"warp"|"toggle"|"unlock"

---@alias SoundStyle "pickup"|"laser"|"blast"|"powerup"|"hurt"|"jump"|"blip"|"push"|"random"|"bird"

---@alias SoundEvent
---| "moved"|"blocked"|"spawned"|"removed"|"acted"
---| "sfx0"|"sfx1"|"sfx2"|"sfx3"|"sfx4"|"sfx5"|"sfx6"|"sfx7"|"sfx8"|"sfx9"|"sfx10"|"cancel"
---| "start"|"undo"|"restart"|"message"|"message_closed"|"title"|"title_closed"|"ending"
---| "step"|"push"|"bump"|"slide"|"eat"|"fall"|"explode"|"warp"|"toggle"|"unlock"|"win"|"lose"

---@class SoundFilter
---@field thing? Names What the event happens to.
---@field dir? Dir|Dir[] For `moved` and `blocked`.

---Loads a WAV or Ogg Vorbis file that lies beside the mod, or makes a sound from a style and a seed.
---@param file string
---@return Audio
---@overload fun(style: SoundStyle, seed: integer): Audio
function audio(file) end

---Plays a sound whenever an event happens, without running Lua. The filter may be left out.
---A built-in sound as the event is replaced, or silenced by `false`.
---@param event SoundEvent
---@param filter SoundFilter
---@param name Audio|SoundName|SoundStyle
---@param seed? integer Which sound of the style.
---@overload fun(event: SoundEvent, name: Audio|SoundName|SoundStyle|false, seed?: integer)
function sound_on(event, filter, name, seed) end

---One figure. Lengths are in cells.
---@class Mark
---@field shape? Shape
---@field points? number[][] The corners of a polygon, from -0.5 to 0.5.
---@field text? string|number
---@field sprite? string Rows of pixels, parted by white space. `.` is clear and `#` is `color`.
---@field palette? table<string, string> The colors of a sprite's other characters.
---@field image? Image
---@field tile? integer|integer[] The tile of a sheet: its number, or its column and row, all from 0.
---@field color? string A CSS name, or `#rgb`, `#rrggbb` or `#rrggbbaa`.
---@field size? number|number[] One side, or width and height. Defaults to 1.
---@field x? number How far right of the middle.
---@field y? number How far below the middle.
---@field stroke? number Draws an outline of this width, not a filled shape.
---@field dashed? boolean
---@field dir? Dir Marks are described facing up, and turned to face this way.
---@field angle? number|Dir Degrees clockwise about the middle of the cell. Changes are animated.
---@field overflow? boolean Lets it reach up to three cells beyond its own.
---@field when? "calm"|"pushing"|"won"|"lost" Shows it only while the game stands so.
---@field lean? number Shifts it this far in the direction of the last move.
---@field walk? Frame[] Shown in turn while its thing moves, two to a cell.
---@field idle? Frame[] Shown in turn until a few seconds after the last input.
---@field seconds? number How long an idle frame stays. Defaults to 0.2.

---The keys that differ from its mark's, or the number of a tile. False draws nothing.
---@alias Frame Mark|integer|false

---A mark, or a list of looks drawn first to last. False draws nothing.
---@alias Look Mark|Look[]|false
---@alias Appearance Look|fun(subject: any): Look?

---@class Option
---@field default boolean|number|string|Dir|string[] Also gives the option's type.
---@field choices? string[]
---@field about? string

---Names this mod, and returns the values of its options.
---@param name string
---@param spec? { needs?: Names, options?: table<string, Option> }
---@return table<string, any>
function mod(name, spec) end

---Declares a trait. Several mods may declare the same one.
---@param name string
function trait(name) end

---@class KindSpec
---@field glyph? string The character that stands for it in a map.
---@field traits? Names
---@field fields? table<string, Value> What each one starts with.
---@field look? Appearance
---@field layer? integer Higher is drawn later. Defaults to 10 for solids, else 0.
---@field body? "alike"|"touching" Those with equal fields start as one body: all, or as far as they touch.
---@field leads? string The field that lists the things that follow one when it goes.

---Declares a kind of thing.
---@param name string
---@param spec? KindSpec
function kind(name, spec) end

---@class Extension
---@field traits? Names
---@field without? Names Traits to take away.
---@field fields? table<string, Value>
---@field look? Appearance
---@field layer? integer
---@field body? "alike"|"touching" Those with equal fields start as one body: all, or as far as they touch.
---@field leads? string The field that lists the things that follow one when it goes.

---Changes a kind, or all the kinds that are declared with a trait. `"floor"` takes only a `look`, and the
---trait `hidden`.
---@param name Names
---@param spec Extension
function extend(name, spec) end

---Declares a glyph for several things, or for one with fields.
---@param character string
---@param ... string|table A kind's name, or a table of `kind` and fields.
function glyph(character, ...) end

---Draws a look over the things and cells that are of a kind or have a trait.
---@param names Names
---@param look Appearance
function decorate(names, look) end

---Puts a counter in the panel. It is left out while `value` returns nothing.
---@param label string
---@param value fun(): string|number|false|nil
function counter(label, value) end

---Puts a line of text in the panel.
---@param text fun(): string|false|nil
function caption(text) end

---@class Filter
---@field thing? Names What moves.
---@field onto? Names What is in the cell that is entered or clicked.
---@field off? Names What is in the cell that is left.
---@field by? Names What blocks the move.
---@field cause? "go"|"slide"|"push"|"recruit"|"jump"|"swing" For `try` and `moved`: why the thing moves.
---@field across? string For those too: a field of the thing, across whose direction the move sets off.
---@field free? boolean For an input's hook: an input that only such hooks act on is no move.
---@field note? boolean For an input's hook: the input is free, and the solver never tries it.
---@field values? (integer|string)[] For `choose`: numbers from 0 to 99, or one or two letters or digits.
---@field gesture? "paint"|"trace"|"flick" For `drag`: which steps of the pointer's path are played.
---@field priority? integer Higher runs first. Ties go by the mods' names.

---@alias Hook
---| "validate"
---| "start"
---| "input"
---| "action"
---| "click"
---| "right_click"
---| "drag"
---| "choose"
---| "tick"
---| "step"
---| "try"
---| "moved"
---| "blocked"
---| "derive"
---| "rest"
---| "after"
---| "lose"

---Hangs a function on a hook.
---@param hook Hook
---@param filter Filter
---@param body function
---@overload fun(hook: Hook, body: function)
---@overload fun(hook: "input", body: fun(dir: Dir))
---@overload fun(hook: "input", filter: Filter, body: fun(dir: Dir))
---@overload fun(hook: "click", body: fun(cell: Cell))
---@overload fun(hook: "click", filter: Filter, body: fun(cell: Cell))
---@overload fun(hook: "right_click", body: fun(cell: Cell))
---@overload fun(hook: "right_click", filter: Filter, body: fun(cell: Cell))
---@overload fun(hook: "drag", body: fun(from: Cell, dir: Dir))
---@overload fun(hook: "drag", filter: Filter, body: fun(from: Cell, dir: Dir))
---@overload fun(hook: "choose", filter: Filter, body: fun(cell: Cell, value: any))
---@overload fun(hook: "step", body: fun(cell: Cell, dir: Dir): Cell|false|nil, Dir?)
---@overload fun(hook: "step", filter: Filter, body: fun(cell: Cell, dir: Dir): Cell|false|nil, Dir?)
---@overload fun(hook: "try", body: fun(move: Move))
---@overload fun(hook: "try", filter: Filter, body: fun(move: Move))
---@overload fun(hook: "moved", body: fun(move: Move))
---@overload fun(hook: "moved", filter: Filter, body: fun(move: Move))
---@overload fun(hook: "blocked", body: fun(move: Move))
---@overload fun(hook: "blocked", filter: Filter, body: fun(move: Move))
function on(hook, filter, body) end

---The functions get what the left side's names matched, in written order, without those after `no`.
---@class RuleSpec
---@field when? fun(...: Thing|Cell): any The rule applies only where this returns a true value.
---@field action? fun(...: Thing|Cell) Is called after the rule has applied.
---@field event? string Is raised after the rule has applied, for a level's `intent`.

---Declares one pattern rule, such as `"[ < player | box ] -> [ < player | < box ]"`.
---The texts `"startloop"` and `"endloop"` enclose rules that repeat together.
---@param text string
---@param spec? RuleSpec
---@overload fun(text: string, action: fun(...: Thing|Cell))
function rule(text, spec) end

---Declares a name for any one of some kinds, or for all of them in one cell.
---@param name string
---@param spec { any?: Names, all?: Names }
function alias(name, spec) end

---Declares kinds that replace each other when a pattern rule puts one in a cell.
---@param kinds Names
function collision_layer(kinds) end

---@class TurnSpec
---@field order? "beats"|"puzzlescript" How things move. Defaults to `"beats"`.
---@field rules_at_start? boolean The pattern rules run once before the first input.
---@field must_move? boolean A direction or the action key is cancelled unless a `controlled` thing moves.
---@field action_key? boolean False keeps the action key from the pattern rules.
---@field again_seconds? number How long each round of `again` is shown, from 0 to 60.

---Says how the level's turns run.
---@param spec TurnSpec
function turns(spec) end

---Shows only a part of the board, round the first `controlled` thing. `mode` defaults to `"follow"`.
---@param spec { width: integer, height: integer, mode?: "follow"|"flick" }
function camera(spec) end

---Says how the board is drawn: with cells that are a multiple of `pixels`, or without animation.
---@param spec { pixels?: integer, animate?: boolean }
function display(spec) end

---Sets how often a held direction repeats. With `throttle`, pressing it again is no faster.
---@param spec { seconds: number, throttle?: boolean }
function key_repeat(spec) end

---@class ActionSpec
---@field key? string The key that asks for it, as `keys.toml` writes it.
---@field label? string What the panel and the help call it.
---@field free? boolean It is no move.
---@field note? boolean It is no move, and the solver never tries it.

---An input of the mod's own, with its key and its button.
---@param name string Up to 11 small letters, digits and underscores.
---@param spec ActionSpec
---@param body fun()
---@overload fun(name: string, body: fun())
function action(name, spec, body) end

---Gives things a height, kept in a field.
---Solids meet, and push, only at one height; one without a height is at all.
---@param field string
function heights(field) end

---Gives the level a clock. Each tick is an input, which runs the `tick` hooks.
---@param seconds number The time between two ticks, from 0.005 to 60.
function tick(seconds) end

---@class Objective
---@field cover? Names As many of these as can be have one of `with` on them.
---@field with? Names
---@field matching? string A field that must be equal on both.
---@field waits_for? Names If the cover holds from the start, one of these must move first.
---@field clear? Names None of these is left.
---@field all? Names Every cell with one of these has one of `on`.
---@field some? Names At least one cell with one of these has one of `on`.
---@field no? Names No cell with one of these has one of `on`.
---@field on? Names For `all`, `some` and `no`. Without it, any cell counts.
---@field test? fun(): boolean
---@field replaces? Names Objectives that no longer count.

---Declares a condition of winning. All of them must hold.
---@param name string
---@param spec Objective
function objective(name, spec) end

---Guides the solver with a number of moves that a win is sure to take from the present position.
---@param moves fun(): number
function estimate(moves) end

---Vetoes every move that a filter admits. The solver is much faster with this than with a `try` hook.
---@param filter Filter
function forbid(filter) end

---Tells the solver to search no further from a position for which `test` returns true. Play is not affected.
---@param test fun(): boolean?
function hopeless(test) end

---Tells the solver that things of one kind play alike when `key` gives the same answer for them.
---@param names Names
---@param key fun(thing: Thing): Value
function interchangeable(names, key) end

---Lets the player select things of a `controlled` kind, and says which of them then obey the direction keys.
---@param name string
---@param spec? { drives?: "selected"|"others"|"all" }
function selection(name, spec) end

---Says whether things can step off the map, and how its edge is drawn.
---@param spec { open?: boolean, color?: string, dashed?: boolean }
function rim(spec) end

---The cell at a column and a row.
---@param x integer
---@param y integer
---@return Cell?
function cell(x, y) end

---Every cell of the map, row by row.
---@return Cell[]
function cells() end

---The things of a kind or trait, row by row, or the one furthest towards `front` first.
---@param name Names
---@param front? Dir
---@return Thing[]
function all(name, front) end

---The first thing of a kind or trait, or the first whose fields have some values.
---@param name Names
---@param fields? table<string, Value>
---@return Thing?
function find(name, fields) end

---How many things are of a kind or have a trait.
---@param name Names
---@return integer
function count(name) end

---The thing that the player has selected.
---@return Thing?
function selected() end

---Whether an objective is in force.
---@param name string
---@return boolean
function has_objective(name) end

---Whether all objectives hold just now, or `win` has been called.
---@return boolean
function solved() end

---Makes a thing. Returns nil if it is solid and so is the cell.
---@param name string
---@param at Cell
---@param fields? table<string, Value>
---@return Thing?
function spawn(name, at, fields) end

---In `derive`: gives a trait to a thing, a cell, or all things of a kind, for as long as the position lasts.
---@param target Thing|Cell|Names
---@param name string
function grant(target, name) end

---Plays a sound when the window shows this beat.
---@param name Audio|SoundName|SoundStyle
---@param seed? integer Which sound of the style.
function sound(name, seed) end

---The parts of a thing's body, row by row. A thing that is alone is its only part.
---@param thing Thing
---@return Thing[]
function parts(thing) end

---Whether two things are one, or parts of one body.
---@param one Thing
---@param other Thing
---@return boolean
function joined(one, other) end

---Makes one body of some things and their bodies.
---@param ... Thing
function join(...) end

---Takes a thing out of its body.
---@param thing Thing
function detach(thing) end

---Makes a thing leap to a cell in the next beat. It arrives like any move, and pushes nothing.
---@param thing Thing
---@param to Cell
---@param dir? Dir The way that it faces. Defaults to the way in which the cell mostly lies.
function jump(thing, to, dir) end

---Makes one part of a body jump by itself. The other parts stay, though they were about to move.
---@param part Thing
---@param to Cell
---@param dir? Dir
function swing(part, to, dir) end

---Those things of a name, row by row, in whose cell there is something of another.
---@param name Names
---@param other Names
---@return Thing[]
function all_with(name, other) end

---Makes the things of a name slide one step in the next beat, except any that would fall for ever.
---@param name Names
---@param dir Dir
function fall(name, dir) end

---Makes each thing of a name go one step nearer to its nearest prey, if it can.
---@param name Names
---@param prey Names
---@param first? Dir A direction of the axis that it tries first. Defaults to sideways.
function approach(name, prey, first) end

---Lets what has happened so far be seen before what follows.
function end_beat() end

---Lets `after` hooks run though the input changed nothing.
function pass() end

---Wins the level when the turn ends, unless it is also lost.
---@param reason? string
function win(reason) end

---Loses the level when the turn ends.
---@param reason string
function lose(reason) end

---Tells the level's author of something odd.
---@param text string
function warn(text) end

---Shows the player some words until their next input. Undo and the solver ignore it.
---@param text string
function message(text) end

---Takes the player to another level of the game, if that is open.
---@param id string
function enter(id) end

---Whether the player has won a level of the game. Outside a game it is false.
---@param id string
---@return boolean
function is_solved(id) end

---Whether a level of the game is unlocked. Outside a game it is true.
---@param id string
---@return boolean
function is_open(id) end

---Raises a named event, which a level's `intent` can count. It does not change the game.
---@param name string
function event(name) end

---Makes the restart key lead back to the end of this move.
function checkpoint() end
