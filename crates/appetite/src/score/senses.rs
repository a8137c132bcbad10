//! A brain's sights and measures, compiled.

use super::Routine;
use crate::definition::{Action, Definition, Sight, Variable};
use crate::expr::{Expr, Percept, Term};
use crate::lanes::Lanes;

/// The edge of a cone is in it, however its cosine and `ahead` have rounded.
const EDGE: f32 = 1e-6;

#[derive(Debug)]
pub(crate) struct SenseRoutines {
    /// For each kind.
    pub sights: Vec<Option<SightRoutine>>,
    /// For each input, and for each field of each kind: `where` and the term, if it is measured.
    pub of_inputs: Vec<Option<Routine>>,
    pub of_fields: Vec<Vec<Option<Routine>>>,
    /// The kinds that have `forget`.
    pub remembered: Vec<usize>,
    pub uses_facing: bool,
    /// The actions whose options read measured inputs, each with those inputs.
    pub measuring: Vec<(usize, Vec<usize>)>,
}

#[derive(Debug)]
pub(crate) struct SightRoutine {
    /// Gives `when` and `notice`.
    pub routine: Routine,
    /// One of them reads a lazy value.
    pub is_lazy: bool,
    /// If there is no `when`, and `notice` is a plain number: that number. The routine need not run then.
    pub fixed_notice: Option<f32>,
    near: f32,
    /// The lowest `ahead` that is in the cone.
    least_ahead: f32,
}

impl SenseRoutines {
    pub fn new(
        brain: &Definition,
        mut compile: impl FnMut(Option<&Expr>, &Expr) -> Routine,
    ) -> Self {
        let mut of_each = |variables: &[Variable]| {
            let measures = variables.iter().map(|it| it.measure.as_ref());
            Vec::from_iter(measures.map(|it| it.map(|it| compile(it.condition.as_ref(), &it.term))))
        };
        let of_inputs = of_each(&brain.inputs);
        let of_fields = Vec::from_iter(brain.kinds.iter().map(|kind| of_each(&kind.fields)));
        let kinds = brain.kinds.iter().enumerate();
        let sights = kinds.clone().map(|(place, kind)| {
            let sight = kind.sight.as_ref()?;
            let routine = compile(sight.when.as_ref(), &sight.notice);
            Some(SightRoutine::new(brain, place, sight, routine))
        });
        let inputs = brain.actions.iter().map(|it| measured_inputs(brain, it));
        let sights: Vec<_> = sights.collect();
        let ahead = Term::Percept(Percept::Ahead);
        let of_measures = of_fields.iter().flatten().chain(&of_inputs).flatten();
        let mut routines = of_measures.chain(sights.iter().flatten().map(|it| &it.routine));
        let uses_facing = routines.any(|it| it.loads.iter().any(|&(term, _)| term == ahead))
            || sights.iter().flatten().any(SightRoutine::has_cone)
            || brain.actions.iter().any(|action| action.reads(ahead));
        Self {
            sights,
            uses_facing,
            of_inputs,
            of_fields,
            remembered: Vec::from_iter(
                kinds.filter_map(|(place, kind)| kind.forget.map(|_| place)),
            ),
            measuring: Vec::from_iter(inputs.enumerate().filter(|(_, inputs)| !inputs.is_empty())),
        }
    }
}

fn measured_inputs(brain: &Definition, action: &Action) -> Vec<usize> {
    let mut inputs = Vec::from_iter(action.terms().filter_map(|term| match term {
        Term::Input(input) => brain.inputs[input].measure.as_ref().map(|_| input),
        _ => None,
    }));
    inputs.sort_unstable();
    inputs.dedup();
    inputs
}

impl SightRoutine {
    fn new(brain: &Definition, kind: usize, sight: &Sight, routine: Routine) -> Self {
        let mut variables = routine
            .loads
            .iter()
            .filter_map(|&(term, _)| brain.variable(Some(kind), term));
        Self {
            is_lazy: variables.any(|it| it.lazy),
            fixed_notice: sight.notice.as_number().filter(|_| sight.when.is_none()),
            near: sight.near,
            least_ahead: (sight.angle.to_radians() / 2.0).sine(1.0) - EDGE,
            routine,
        }
    }

    /// Whether the cone is less than the whole way round.
    pub fn has_cone(&self) -> bool {
        self.least_ahead > -1.0
    }

    #[inline(always)]
    pub fn is_in_cone<L: Lanes>(&self, distance: L, ahead: L) -> L::Mask {
        distance.at_most(distance.splat(self.near)) | !ahead.less(ahead.splat(self.least_ahead))
    }
}
