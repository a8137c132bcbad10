//! Every key of a brain file. [`declare`] explains the form of a row.
//!
//! Saves hold a fingerprint of the brain as it is written out, so keys that exist keep their order.

use super::Type::*;
use super::declare::declare;
use super::{Format, Key, Keys, Referent, Type};
use crate::build::{self, draft};
use crate::file::check::Section;
use crate::file::limits;

declare!(BRAIN = "the top level of the file", built by BrainBuilder {
    /// The version of the file format.
    format: Count(1) = 1, set by hand;
    /// The brain's name. By default, the stem of its file, or else `brain`.
    name: Name;
    /// Files to lay this one over, relative to this one.
    include: OneOrMore(&Text), set by hand;
    /// The names of expectations in included files that this brain need not meet.
    waive: OneOrMore(&Text), set by hand;
    /// The game's own notes, handed over untouched.
    meta: Meta;
    /// How often agents choose, and how.
    decide: Table(&DECIDE), set by hand;
    /// The numbers that the game tells the brain: `NAME = [low, high]`, `"flag"`, or a table.
    inputs: Named(&Section::INPUTS, &AnyOf(&[Range, Word(&["flag"]), InlineTable(&INPUT)])), set by hand;
    /// Named numbers for expressions.
    constants: Named(&Section::CONSTANTS, &Number), set by hand;
    /// Named curves. Each takes at most one shape; by default, y = x. `rising` and `falling` are built in.
    curves: Named(&Section::CURVES, &InlineTable(&CURVE)), set by hand;
    /// Switches over several actions, and whether each is on for a new agent.
    groups: Named(&Section::GROUPS, &Flag), set by hand;
    /// The kinds of thing that actions can aim at.
    targets: Named(&Section::KINDS, &Table(&KIND)), set by hand;
    /// What an agent can do. Of equal options, the first wins.
    actions: Named(&Section::ACTIONS, &Table(&ACTION)), set by hand;
    /// Statements about what a new agent chooses, for `appetite test`.
    expect: List(&Table(&EXPECTATION)), set by hand;
});

// `diff` compares what actions inherit from here, and from their kinds, in each action.
declare!(DECIDE = "`[decide]`", built by DecideBuilder, read into Definition {
    /// Seconds between an agent's regular turns. 0 is every tick.
    interval: Seconds = 0.25 => Unseen;
    /// Draws among the options within this fraction of the best score.
    variety: Between(0.0, 1.0) = 0 => Scoring;
    /// With `variety`, draws among at most this many options.
    top: Count(1), unset by without_top => Scoring;
    /// How considerations make one number. With all but `mean` and `max`, one zero vetoes.
    combine: Combine = "product" => Ignored;
    /// Multiplies the running option's score, so that it is not dropped for a slightly better one.
    commitment: AtLeast(1.0) = 1.25 => Ignored;
    /// An option must score more than this.
    threshold: AtLeast(0.0) = 0 => Ignored;
    /// Seconds for which an option is barred after it failed or timed out. The time doubles if the option keeps failing.
    retry: Seconds = 1 => Ignored;
});

declare!(INPUT = "an input", built by InputBuilder, read into Variable {
    /// The usual values, from low to high, in the game's units. Values are not clamped. By default, 0 to 1.
    range: Range => Scoring;
    /// The value until the game sets one. By default, the low end of the range, or the first of `values`. For a measure, the value if no target counts.
    default: AnyOf(&[Number, Flag, Name]), set by hand => Unseen;
    /// Whether the value is only ever 0 or 1.
    flag: Flag = false => Scoring;
    /// Whether the value is only ever a whole number. What the game sets is not rounded.
    whole: Flag = false => Scoring;
    /// The names of the values that it can have, for tests such as `stance.fight`.
    values: OneOrMore(&Name) => Scoring;
    /// Whether the value is fetched from the game only when it could change the choice.
    lazy: Flag = false => Unseen;
    /// Whether the whole crowd has one value. Not for a field or a lazy input.
    shared: Flag = false => Unseen;
    /// A target kind: the crowd measures this value over the targets of that kind that the agent knows.
    over: Reference(Referent::Kind) => Unseen as measure;
    /// With `over`: targets farther away than this do not count. By default, as in their kind.
    within: Positive => Ignored;
    /// With `over`: must hold of a target for it to count.
    where: Expression, set by hand => Ignored;
    /// With `over`: adds this up. By default, 1, which counts the targets.
    sum: Expression => Ignored;
    /// With `over`: takes the lowest of this.
    min: Expression => Ignored;
    /// With `over`: takes the highest of this.
    max: Expression => Ignored;
    /// The game's own notes, handed over untouched.
    meta: Meta => Ignored;
});

pub const FIELD: Keys = INPUT.without(&["shared"], "a field");

declare!(KIND = "a target kind", built by KindBuilder, read into Kind {
    /// The numbers that each target carries, declared like inputs.
    fields: Named(&Section::FIELDS, &AnyOf(&[Range, Word(&["flag"]), InlineTable(&FIELD)])), set by hand => Scoring;
    /// How many agents may claim one target. By default, any number.
    capacity: Count(0), unset by without_capacity => Unseen;
    /// Targets farther away than this are not considered.
    within: Positive, unset by without_within => Ignored;
    /// Only this many of the nearest usable targets are considered.
    nearest: Count(1), unset by without_nearest => Ignored;
    /// Whether the ids of these targets are the ids of agents.
    agents: Flag = false => Unseen;
    /// How agents see these targets. With it, an agent knows only those that it has seen or heard.
    sight: Table(&SIGHT), set by hand, unset by without_sight => Unseen;
    /// Makes each goal a memory, which is forgotten this many seconds after it was last sensed. With `sight`, 5 by default.
    forget: Positive, unset by without_forget => Unseen;
    /// Multiplies the radius of what is emitted or told, up to 4 times.
    hearing: Expression = 1 => Unseen;
    /// Puts a target at every multiple of this spacing on the ground. The kind must have `within`.
    grid: Positive, unset by without_grid => Unseen;
    /// The ground of a `grid`: "xz" in a world where y is up.
    plane: Word(&["xy", "xz"]) = "xy" => Ignored;
    /// The game's own notes, handed over untouched.
    meta: Meta => Ignored;
});

declare!(SIGHT = "`sight`", built by SightBuilder, read into Sight {
    /// How far an agent sees. It can read inputs that are neither lazy nor measured.
    range: Expression => Unseen;
    /// The whole cone, in degrees.
    angle: Between(0.0, 360.0) = 360 => Unseen;
    /// Within this distance, the cone does not matter.
    near: AtLeast(0.0) = 0 => Unseen;
    /// Must hold too, such as a lazy field for the line of sight. It is asked last.
    when: Expression, unset by without_when => Unseen;
    /// How many seconds of sight make an agent fully aware.
    notice: Expression = 0 => Unseen;
});

declare!(ACTION = "an action", built by ActionBuilder, read into Action {
    /// The groups whose switches must all be on.
    groups: References(Referent::Group) => Scoring;
    /// Whether the action's own switch is on for a new agent.
    enabled: Flag = true => Scoring;
    /// A target kind: the action is scored once for each target of that kind.
    target: Reference(Referent::Kind), unset by without_target => Scoring as kind;
    /// Targets farther away than this are not considered. By default, as in the target kind.
    within: Positive, unset by without_within => Scoring;
    /// Only this many of the nearest usable targets are considered. By default, as in the target kind.
    nearest: Count(1), unset by without_nearest => Unseen;
    /// Whether running the action takes one of its target's places.
    claim: Flag = true => Unseen;
    /// An eligible option of a higher priority beats all of a lower one.
    priority: Expression = 0 => Scoring;
    /// Multiplies the combined considerations.
    weight: Expression = 1 => Scoring;
    /// Considerations by label, each a curve's name or a table with at most one shape or `curve`. `false` removes an included one.
    consider: Named(&Section::CONSIDERATIONS, &AnyOf(&[Reference(Referent::Curve), InlineTable(&CONSIDERATION)])),
        set by hand => Scoring as considerations;
    /// How considerations make one number. With all but `mean` and `max`, one zero vetoes. By default, as in `[decide]`.
    combine: Combine => Scoring;
    /// An option must score more than this. By default, as in `[decide]`.
    threshold: AtLeast(0.0) => Scoring;
    /// Multiplies the running option's score, so that it is not dropped for a slightly better one. By default, as in `[decide]`.
    commitment: AtLeast(1.0) => Unseen;
    /// Must hold for the action to start.
    when: Expression => Scoring;
    /// Must hold for the action to start and to go on.
    require: Expression => Unseen;
    /// The action goes on until `require` has failed for this many seconds.
    grace: Seconds = 0 => Unseen;
    /// The action is done once this holds, and does not start while this holds.
    until: Expression => Unseen;
    /// What the game performs, in order.
    steps: ShortList(&AnyOf(&[Name, InlineTable(&STEP)]), limits::STEPS), set by hand, unset by without_steps => Unseen;
    /// While the action is held, its score is ignored and only a higher priority displaces it. A number holds it for that many seconds from its start.
    hold: FlagOrSeconds = false => Unseen;
    /// Whether the action cannot be interrupted.
    locked: Flag = false => Unseen;
    /// The action gives up after this many seconds. An expression is worked out at the start.
    timeout: PositiveTime, unset by without_timeout => Unseen;
    /// The action cannot start for this many seconds after its last use. An expression is worked out at that use.
    cooldown: Time = 0 => Unseen;
    /// Seconds for which an option is barred after it failed or timed out. The time doubles if the option keeps failing. By default, as in `[decide]`.
    retry: Seconds => Unseen;
    /// A step that is performed before the action ends, for any reason. It serves every step that has no `exit` of its own.
    exit: AnyOf(&[Name, InlineTable(&EXIT)]), set by hand, unset by without_exit => Unseen;
    /// Further targets that are reserved with the start, by label. `false` removes an included one.
    needs: Named(&Section::NEEDS, &Table(&NEED)), set by hand => Unseen;
    /// An action that the target, which must be an agent, has to accept an invitation to.
    partner: Name, unset by without_partner => Unseen;
    /// Whether the action starts only by invitation or by order.
    invited: Flag = false => Scoring;
    /// Whether the agent's goal on the target is removed when the action is done, unless it is `seen`.
    consumes: Flag = false => Unseen;
    /// The game's own notes, handed over untouched.
    meta: Meta => Ignored;
});

declare!(STEP = "a step", built by StepBuilder, read into Step {
    /// What events call the step.
    name: Name, set by hand => Unseen;
    /// Whether the action is held during this step.
    hold: Flag = false => Unseen;
    /// Whether this step cannot be interrupted.
    locked: Flag = false => Unseen;
    /// Whether this step is held, and goes on when its target is gone.
    detached: Flag = false => Unseen;
    /// From this step on, any end of the action is a use, which starts its cooldown. No earlier end is.
    spends: Flag = false => Unseen;
    /// The step finishes by itself after this many seconds.
    seconds: Time => Unseen;
    /// The action gives up if this step lasts this many seconds.
    timeout: PositiveTime => Unseen;
    /// The label of a need: the step takes place at its first pick, and a failure bars that pick.
    to: Name => Unseen;
    /// Whether the step finishes by itself once the whole party has come to such a step.
    meet: Flag = false => Unseen;
    /// A step that is performed first, if the action would end during this one. By default, the action's.
    exit: AnyOf(&[Name, InlineTable(&EXIT)]), set by hand, unset by without_exit => Unseen;
    /// The game's own notes, handed over untouched.
    meta: Meta => Ignored;
});

declare!(EXIT = "an exit step", built by ExitBuilder, read into Exit {
    /// What events call the step.
    name: Name, set by hand => Unseen;
    /// The step is over after this many seconds.
    seconds: Time => Unseen;
    /// The step is over after this many seconds, if the game has not finished it.
    timeout: PositiveTime => Unseen;
});

declare!(NEED = "a need", built by NeedBuilder, read into Need {
    /// The kind of target. By default, the need's label.
    kind: Reference(Referent::Kind) => Unseen;
    /// How many targets, up to 64.
    count: Count(1) = 1 => Unseen;
    /// Where nearness is measured from.
    from: Word(&["target", "agent"]) = "target" => Unseen as from_agent;
    /// Targets farther away than this are not picked. By default, as in the target kind.
    within: Positive, unset by without_within => Unseen;
    /// Must hold of each pick, whose fields it reads as `LABEL.FIELD`.
    when: Expression, unset by without_when => Unseen;
    /// An action that each pick, which must be an agent, has to accept an invitation to.
    action: Name, unset by without_action => Unseen;
});

declare!(CONSIDERATION = "a consideration", built by ConsiderationBuilder, built by CurveBuilder {
    /// What the consideration reads. By default, what its label names.
    input: Expression, set by hand;
    /// The values that become x = 0 and x = 1. The first may be the larger.
    range: Range;
    /// A named curve, such as the built-in `rising` or `falling`.
    curve: Reference(Referent::Curve), set by hand;
    /// y = x to this power.
    power: Between(0.01, 100.0);
    /// An S from 0 to 1.
    logistic: InlineTable(&LOGISTIC), set by hand;
    /// A bell with a peak of 1.
    bell: InlineTable(&BELL), set by hand;
    /// y = 1 from this x on, and 0 below it.
    step: Between(0.0, 1.0);
    /// Straight lines between `[x, y]` points, from left to right, with x from 0 to 1.
    points: Points(2);
    /// A smooth curve through `[x, y]` points, which never overshoots them.
    smooth: Points(2);
    /// `[x, y, slope in, slope out]` keys, as in Unity and Godot.
    keys: Points(4);
    /// An expression in `x` and constants.
    formula: Expression;
    /// Whether y becomes 1 − y.
    invert: Flag = false;
    /// Lifts y to run from this value to 1, which turns a veto into a preference.
    floor: Between(0.0, 1.0) = 0;
});

pub const CURVE: Keys = CONSIDERATION.without(&["input", "curve"], "a curve");

declare!(LOGISTIC = "`logistic`" {
    /// How sharply the curve rises.
    steepness: Between(0.5, 200.0) = 10;
    /// The x at which the curve is steepest.
    midpoint: Between(0.0, 1.0) = 0.5;
});

declare!(BELL = "`bell`" {
    /// The x of the peak.
    center: Between(0.0, 1.0) = 0.5;
    /// The standard deviation.
    width: AtLeast(0.001) = 0.15;
});

declare!(EXPECTATION = "an expectation", built by ExpectBuilder {
    /// What the report calls the expectation.
    name: Text;
    /// An input's value, `[low, high]`, or names of its values; a target of a kind as a table, several as a table of named tables, or `false` for none; a group's switch.
    given: Map(&AnyOf(&[GIVEN, Map(&AnyOf(&[GIVEN, Map(&GIVEN)]))])), set by hand;
    /// An expression over inputs that narrows the region.
    where: Expression, set by hand;
    /// The action that the agent is running, or `action:target`. By default, the agent is idle.
    running: Reference(Referent::Action);
    /// The step that the running action is at. By default, its first.
    step: Name;
    /// Seconds since the running action started, or `[low, high]`.
    elapsed: AnyOf(&[Seconds, Range]) = 0, set by hand;
    /// For some actions, the seconds since their last use, or `[low, high]`. By default, none has been used.
    since: Map(&AnyOf(&[Seconds, Range])), set by hand;
    /// For some actions, whether their partner and needs can be had, whatever targets there are.
    needs_met: Map(&Flag), set by hand;
    /// Whatever is chosen is among these actions, each of which may be `action:target`. With `[]`, nothing is chosen.
    choose: OneOrMore(&Reference(Referent::Action));
    /// None of these actions is chosen. Each may be `action:target`.
    never: OneOrMore(&Reference(Referent::Action));
    /// For some actions, the least share of the region in which each wins: 0.05 is 5%.
    sometimes: Map(&Between(0.0, 1.0)), set by hand;
});

/// What an expectation gives one input or field.
const GIVEN: Type = AnyOf(&[Number, Range, Flag, OneOrMore(&Name)]);

pub const FORMAT: Format = Format {
    noun: "brain",
    version: 1,
    homes: &[
        BRAIN,
        DECIDE,
        ACTION,
        CONSIDERATION,
        KIND,
        INPUT,
        STEP,
        NEED,
        SIGHT,
    ],
    synonyms: &[
        ("considerations", "consider"),
        ("consideration", "consider"),
        ("scorers", "consider"),
        ("score", "weight"),
        ("condition", "when"),
        ("if", "when"),
        ("while", "require"),
        ("duration", "timeout"),
        ("inertia", "commitment"),
        ("momentum", "commitment"),
        ("radius", "within"),
        ("fov", "angle"),
        ("vision", "sight"),
        ("memory", "forget"),
        ("spacing", "grid"),
        ("exponent", "power"),
        ("sigmoid", "logistic"),
        ("variables", "inputs"),
        ("import", "include"),
        ("extends", "include"),
    ],
};
