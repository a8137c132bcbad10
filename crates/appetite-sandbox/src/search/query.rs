//! A search's expression, with its names resolved among all the brains of a crowd.
//!
//! What an agent's own brain lacks reads as NaN for that agent, so a comparison with it does not hold.

use appetite::internals::{
    Calculation, Expr, Names, Node, Rerun, Term, Value, Written, listed, nearest, parse, quoted,
};
use appetite::{AgentId, AgentView, Brain};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

pub(super) struct Query {
    calculation: Calculation,
    /// What each `Term::Input` of the expression stands for.
    variables: Vec<Variable>,
    /// The last answer that each agent got for each lazy variable.
    heard: HashMap<(AgentId, usize), f32>,
}

struct Variable {
    name: String,
    source: Source,
    /// The named values that any brain gives it.
    values: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Input,
    Constant,
    Doing,
    Elapsed,
    Time,
}

impl Query {
    /// An error says what is wrong and how to mend it.
    pub fn new(text: &str, brains: &[Brain]) -> Result<Self, String> {
        let scope = Scope {
            variables: variables(brains),
            mistake: RefCell::default(),
        };
        let parsed: Result<Expr, _> = parse(text, &scope);
        if let Some(mistake) = scope.mistake.into_inner() {
            return Err(mistake);
        }
        let expression = parsed.map_err(|it| format!("{}: {}", it.message, it.help))?;
        Ok(Self {
            calculation: Calculation::new(expression, brains[0].clone()),
            variables: scope.variables,
            heard: HashMap::new(),
        })
    }

    pub fn holds(&mut self, rerun: &Rerun, agent: AgentView) -> bool {
        let heard = RefCell::new(&mut self.heard);
        self.calculation.holds(&|term| {
            let Term::Input(index) = term else {
                return None;
            };
            let variable = &self.variables[index];
            let mut heard = heard.borrow_mut();
            if let Some(answer) = rerun.heard_input(agent.id(), &variable.name) {
                heard.insert((agent.id(), index), answer);
            }
            variable.read(rerun, agent, heard.get(&(agent.id(), index)).copied())
        })
    }
}

impl Variable {
    /// `heard` is the sensor's last answer, for a lazy input.
    fn read(&self, rerun: &Rerun, agent: AgentView, heard: Option<f32>) -> Option<f32> {
        let crowd = rerun.crowd();
        let brain = crowd.brain(agent.brain()).ok()?;
        let index = |name: &str| Some(self.values.iter().position(|it| it == name)? as f32);
        match self.source {
            Source::Input => {
                let input = brain.input(&self.name)?;
                match heard {
                    _ if self.values.is_empty() => {
                        heard.or_else(|| agent.input(&*self.name).ok()?)
                    }
                    Some(answer) => index(input.values().nth(answer as usize)?),
                    None => index(agent.input_name(&*self.name).ok()??),
                }
            }
            Source::Constant => match *Written::of(brain).get(&["constants", &self.name])? {
                Value::Bool(flag) => Some(flag.into()),
                Value::Integer(number) => Some(number as f32),
                Value::Float(number) => Some(number as f32),
                _ => None,
            },
            Source::Doing => index(
                agent
                    .doing()
                    .map_or("nothing", |it| crowd.name(it.action())),
            ),
            Source::Elapsed => Some(agent.elapsed().unwrap_or_default().as_secs_f64() as f32),
            Source::Time => Some(rerun.time().as_secs_f64() as f32),
        }
    }
}

/// The brains' own names come first, and so hide the built-in ones.
fn variables(brains: &[Brain]) -> Vec<Variable> {
    let mut all = Vec::<Variable>::new();
    let mut add = |name: &str, source, values: Vec<&str>| {
        let known = all.iter().position(|it| it.name == name);
        let index = known.unwrap_or_else(|| {
            all.push(Variable {
                name: name.into(),
                source,
                values: Vec::new(),
            });
            all.len() - 1
        });
        let variable = &mut all[index];
        for value in values {
            if variable.source == source && !variable.values.iter().any(|it| it == value) {
                variable.values.push(value.into());
            }
        }
    };
    for input in brains.iter().flat_map(Brain::inputs) {
        add(input.name(), Source::Input, input.values().collect());
    }
    let constants = brains
        .iter()
        .filter_map(|it| Written::of(it).get(&["constants"])?.as_table());
    for constant in constants.flat_map(|table| &table.0) {
        add(&constant.key, Source::Constant, Vec::new());
    }
    let actions = brains.iter().flat_map(Brain::actions).map(|it| it.name());
    add("doing", Source::Doing, actions.chain(["nothing"]).collect());
    add("elapsed", Source::Elapsed, Vec::new());
    add("time", Source::Time, Vec::new());
    all
}

/// What names mean in a search.
struct Scope {
    variables: Vec<Variable>,
    /// The first name that means nothing.
    mistake: RefCell<Option<String>>,
}

impl Scope {
    fn refuse<'a>(&self, noun: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) {
        let help = match nearest(name, known.clone()) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("use one of {}", listed(known)),
        };
        let mistake = format!("unknown {noun} {}: {help}", quoted(name));
        self.mistake.borrow_mut().get_or_insert(mistake);
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.variables.iter().map(|variable| &*variable.name)
    }
}

impl Names for Scope {
    fn value(&self, name: &str, _: Range<usize>) -> Option<Node> {
        let index = self.names().position(|known| known == name);
        if index.is_none() {
            self.refuse("name", name, self.names());
        }
        Some(Node::Read(Term::Input(index?)))
    }

    fn field(&self, name: &str, _: Range<usize>) -> Option<Node> {
        self.refuse("name", &format!("target.{name}"), self.names());
        None
    }

    fn has_fields(&self, _: &str) -> bool {
        false
    }

    fn field_of_need(&self, _: &str, _: Range<usize>) -> Option<Node> {
        None
    }

    /// An unknown name is let through, so that it is refused as such.
    fn has_values(&self, name: &str) -> bool {
        let variable = self.variables.iter().find(|it| it.name == name);
        variable.is_none_or(|it| !it.values.is_empty())
    }

    fn values(&self, term: Term) -> &[String] {
        match term {
            Term::Input(index) => &self.variables[index].values,
            _ => &[],
        }
    }

    fn unknown_named_value(&self, term: Term, name: &str, _: Range<usize>) {
        self.refuse("value", name, self.values(term).iter().map(String::as_str));
    }

    fn curve(&self, _: &str) -> Option<usize> {
        None
    }

    fn unknown_function(&self, name: &str, _: Range<usize>) {
        self.refuse("function", name, Expr::functions());
    }
}
