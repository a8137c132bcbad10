//! Finds expectations that no brain could meet together, whatever its numbers.

use crate::bounds::Bounds;
use crate::case::Case;
use crate::expect::spelling;
use crate::prover::{Answer, Effort, Question, Region};
use appetite::internals::{Binary, Definition, Expectation, ExpectedOption, Expr, Node, quoted};
use appetite::{Brain, TargetId};

/// The most steps for one situation, and for all of a brain.
const EFFORT_EACH: u64 = 1_000_000;
pub(crate) const EFFORT_IN_ALL: u64 = 30_000_000;
/// What it costs to intersect two regions.
const STEPS_TO_MEET: usize = 200;
/// The most expectations in one contradiction.
const LARGEST: usize = 6;

/// Some expectations that cannot all hold, though any fewer of them can.
#[derive(Clone, Debug)]
pub struct Contradiction {
    /// Their places in the list that `prove` gives, in order.
    pub expectations: Vec<usize>,
    /// A situation that they all speak of.
    pub case: Case,
    /// A sentence, without its full stop.
    pub message: String,
}

/// The smallest sets come first.
pub fn contradictions(brain: &Brain) -> Vec<Contradiction> {
    search(brain, &mut Effort(EFFORT_IN_ALL))
}

/// A situation that lies in the regions of all these expectations.
pub fn shared_situation(brain: &Brain, expectations: &[usize]) -> Option<Case> {
    let all = members(brain);
    let mut members = all.iter().filter(|it| expectations.contains(&it.place));
    let first = members.next()?.overlap.clone();
    let overlap = members.try_fold(first, |overlap, it| overlap.with(&it.overlap))?;
    overlap.situation(brain, &mut Effort(EFFORT_EACH))
}

pub(crate) fn search(brain: &Brain, effort: &mut Effort) -> Vec<Contradiction> {
    let members = members(brain);
    let mut search = Search {
        brain,
        members: &members,
        found: Vec::new(),
        effort,
    };
    // Where nothing has a `choose`, choosing nothing meets them all.
    let roots = members.iter().filter(|it| it.expectation.choose.is_some());
    for size in 1..=LARGEST {
        for root in roots.clone() {
            search.grow(&mut vec![root], &root.overlap, &root.outcomes(), size);
        }
    }
    members.iter().for_each(|member| search.shares(member));
    search.found
}

struct Member<'a> {
    place: usize,
    name: String,
    expectation: &'a Expectation,
    overlap: Overlap<'a>,
}

/// What some regions have in common.
#[derive(Clone)]
struct Overlap<'a> {
    region: Region<'a>,
    conditions: Vec<&'a Expr>,
}

/// An option that is chosen, or nothing.
type Outcome = Option<(usize, Option<TargetId>)>;

struct Search<'a, 'b> {
    brain: &'a Brain,
    members: &'b [Member<'a>],
    found: Vec<Contradiction>,
    effort: &'b mut Effort,
}

fn members(brain: &Brain) -> Vec<Member<'_>> {
    let listed = Expectation::list(brain).into_iter().enumerate();
    Vec::from_iter(listed.filter_map(|(place, listed)| {
        let expectation = listed.checked.ok()?;
        let mut region = Region::expected(Definition::of(brain), expectation);
        let conditions = Vec::from_iter(region.condition.take());
        Some(Member {
            place,
            name: listed.name,
            expectation,
            overlap: Overlap { region, conditions },
        })
    }))
}

impl<'a, 'b> Search<'a, 'b> {
    /// Adds members that each rule out some of what is still `allowed`, until the set has this size.
    fn grow(
        &mut self,
        set: &mut Vec<&'b Member<'a>>,
        overlap: &Overlap<'a>,
        allowed: &[Outcome],
        size: usize,
    ) {
        if set.len() == size {
            if allowed.is_empty() {
                self.report(set, overlap, false);
            }
            return;
        }
        let root = set[0].place;
        let last = set[1..].last().map(|it| it.place);
        for member in self.members.iter().filter(|it| Some(it.place) > last) {
            // A set is found from the first of its members that has a `choose`.
            let is_root = member.place <= root && member.expectation.choose.is_some();
            if !self.effort.spend(1 + allowed.len()) {
                return;
            } else if is_root || allowed.iter().all(|&it| member.allows(it)) {
                continue;
            }
            self.effort.spend(STEPS_TO_MEET);
            if let Some(overlap) = overlap.with(&member.overlap) {
                let left = Vec::from_iter(allowed.iter().copied().filter(|&it| member.allows(it)));
                set.push(member);
                self.grow(set, &overlap, &left, size);
                set.pop();
            }
        }
    }

    /// A `sometimes` cannot hold if its option is ruled out all over its region.
    fn shares(&mut self, member: &'b Member<'a>) {
        for &(option, _) in member.expectation.sometimes.iter().filter(|it| it.1 > 0.0) {
            let outcomes = member.outcomes_of(option);
            for other in self.members {
                if !self.effort.spend(STEPS_TO_MEET) {
                    return;
                } else if !outcomes.iter().any(|&it| other.allows(it))
                    && member.overlap.is_within(&other.overlap)
                {
                    self.report(&[member, other], &member.overlap, true);
                }
            }
        }
    }

    fn report(&mut self, set: &[&Member], overlap: &Overlap, is_of_share: bool) {
        let first = set[0];
        let mut set = Vec::from(set);
        set.sort_by_key(|member| member.place);
        set.dedup_by_key(|member| member.place);
        let places = Vec::from_iter(set.iter().map(|member| member.place));
        let is_part =
            |known: &Contradiction| known.expectations.iter().all(|it| places.contains(it));
        self.effort.spend(self.found.len());
        if self.found.iter().any(is_part) {
            return;
        }
        let situation = |effort: &mut Effort| overlap.situation(self.brain, effort);
        let Some(case) = self.effort.lend(EFFORT_EACH, situation) else {
            return;
        };
        let demand = |member: &&Member| member.demand(first, is_of_share);
        let message = match &Vec::from_iter(set.iter().map(demand))[..] {
            [one] => format!("{one} rules out what it asks for"),
            [a, b] => format!("{a} contradicts {b}"),
            all => format!("{} cannot all hold", all.join(" and ")),
        };
        self.found.push(Contradiction {
            expectations: places,
            case,
            message,
        });
    }
}

impl Member<'_> {
    /// All that its `choose` and `never` allow.
    fn outcomes(&self) -> Vec<Outcome> {
        let chosen = self.expectation.choose.iter().flatten();
        let options = chosen.flat_map(|&option| self.outcomes_of(option));
        Vec::from_iter(options.chain([None]).filter(|&it| self.allows(it)))
    }

    fn outcomes_of(&self, option: ExpectedOption) -> Vec<Outcome> {
        let region = &self.overlap.region;
        let ids = match region.brain.actions[option.action].kind {
            Some(kind) => Vec::from_iter(
                region
                    .targets_of(kind)
                    .map(|it| Some(region.targets[it].1.into())),
            ),
            None => vec![None],
        };
        let ids = ids
            .into_iter()
            .filter(|&id| option.covers(option.action, id));
        ids.map(|id| Some((option.action, id))).collect()
    }

    fn allows(&self, outcome: Outcome) -> bool {
        match outcome {
            Some((action, target)) => self.expectation.allows(action, target),
            None => self.expectation.choose.as_ref().is_none_or(Vec::is_empty),
        }
    }

    /// Its name, with as much of what it asks as bears on what `first` asks.
    fn demand(&self, first: &Self, is_of_share: bool) -> String {
        let shared = Vec::from_iter(first.expectation.sometimes.iter().map(|it| it.0));
        let wanted = match is_of_share {
            true => &shared,
            false => first.expectation.choose.as_ref().unwrap_or(&shared),
        };
        let list = |options: &[ExpectedOption]| {
            let spell =
                |&it: &ExpectedOption| spelling(self.overlap.region.brain, self.expectation, it);
            Some(Vec::from_iter(options.iter().map(spell)).join(" or ")).filter(|it| !it.is_empty())
        };
        let mut never = self.expectation.never.clone();
        never.retain(|option| wanted.iter().any(|it| it.action == option.action));
        let choose = self.expectation.choose.as_deref();
        let has_share = is_of_share && self.place == first.place;
        let parts = [
            list(&shared)
                .filter(|_| has_share)
                .map(|it| format!("sometimes {it}")),
            choose.map(|it| format!("choose {}", list(it).unwrap_or("nothing".into()))),
            list(&never).map(|it| format!("never {it}")),
        ];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        format!("{} ({})", quoted(&self.name), parts.join(", "))
    }
}

impl<'a> Overlap<'a> {
    /// `None` if it is plain that the two share nothing.
    fn with(&self, other: &Self) -> Option<Self> {
        let [a, b] = [&self.region, &other.region];
        let common = |quantity| {
            let [a, b] = [a.bounds(quantity), b.bounds(quantity)];
            let [low, high] = [a.low.max(b.low), a.high.min(b.high)];
            (low <= high).then(|| (quantity, Bounds::new(low, high)))
        };
        let given = a.given.keys().chain(b.given.keys()).copied();
        let given = self
            .is_alike(other)
            .then(|| given.map(common).collect::<Option<_>>())??;
        let mut overlap = self.clone();
        overlap.region.given = given;
        overlap.region.gaps.extend(&b.gaps);
        overlap.conditions.extend(&other.conditions);
        Some(overlap)
    }

    fn is_within(&self, outer: &Self) -> bool {
        let [a, b] = [&self.region, &outer.region];
        let fits = |&quantity| {
            let [a, b] = [a.bounds(quantity), b.bounds(quantity)];
            b.low <= a.low && a.high <= b.high
        };
        self.is_alike(outer)
            && a.given.keys().chain(b.given.keys()).all(fits)
            && b.gaps.iter().all(|gap| a.gaps.contains(gap))
            && outer
                .conditions
                .iter()
                .all(|it| self.conditions.contains(it))
    }

    /// Whether the two speak of as many targets, and of an agent that is doing the same.
    fn is_alike(&self, other: &Self) -> bool {
        let [a, b] = [&self.region, &other.region];
        (&a.targets, a.running, a.step, &a.needs_met)
            == (&b.targets, b.running, b.step, &b.needs_met)
    }

    fn situation(&self, brain: &Brain, effort: &mut Effort) -> Option<Case> {
        let condition = self.conditions.iter().map(|&it| it.clone()).reduce(both);
        let region = Region {
            condition: condition.as_ref(),
            ..self.region.clone()
        };
        match region.search(&Question::anything(region.brain), effort) {
            Answer::At(case) => Some(case.brief(brain)),
            _ => None,
        }
    }
}

/// `a and b`, for the prover alone: it has no text.
fn both(mut a: Expr, b: Expr) -> Expr {
    let shift = a.nodes.len();
    a.nodes.extend(b.nodes.iter().map(|&node| match node {
        Node::Number(_) | Node::Read(_) => node,
        Node::Unary(operator, x) => Node::Unary(operator, x + shift),
        Node::Binary(operator, x, y) => Node::Binary(operator, x + shift, y + shift),
        Node::If(x, y, z) => Node::If(x + shift, y + shift, z + shift),
        Node::Curve { curve, operand } => Node::Curve {
            curve,
            operand: operand + shift,
        },
    }));
    a.nodes
        .push(Node::Binary(Binary::And, shift - 1, a.nodes.len() - 1));
    Expr {
        text: String::new(),
        spans: vec![0..0; a.nodes.len()],
        nodes: a.nodes,
    }
}
