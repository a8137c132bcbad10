//! Random scripts. A model plays along, so that most commands name things that are there.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::game::Game;
use super::{ACTIONS, Arithmetic, BRAINS, GROUPS, INPUTS, KINDS, Size, Style};
use crate::brain::{Brain, Grid};
use crate::model::{Key, Model};
use crate::random::Random;
use crate::script::{Command, Id};

const MALFORMED: [&str; 7] = [
    r#"{"do":"tick","dt":-1}"#,
    r#"{"do":"tick","dt":1e7}"#,
    r#"{"do":"cancel","agent":1,"gently":true}"#,
    r#"{"do":"finish","agent":1,"outcome":"bored"}"#,
    r#"{"do":"spawn","agent":18446744073709551615,"brain":"first"}"#,
    r#"{"do":"reload","text":"name = 'first'\n[actions.eat]\nwhen = 'hungre > 1'"}"#,
    r#"{"do":"brain","text":"[inputs]\nthirst = [0, 1]\n[actions.drink]\ngrace = -1"}"#,
];

/// Each command with its odds. A script leaves some of them out, so that others get their run.
type Move = (&'static str, f64, fn(&mut Game) -> Command);
const MOVES: [Move; 25] = [
    ("despawn", 0.15, |game| Command::Despawn {
        agent: game.agent(),
    }),
    ("cancel", 0.1, |game| Command::Cancel {
        agent: game.agent(),
        orders: game.random.pick(&[None, None, Some(false), Some(true)]),
    }),
    ("wake", 0.3, |game| Command::Wake {
        agent: game.agent(),
    }),
    ("lock", 0.25, |game| Command::Lock {
        agent: game.agent(),
        on: game.random.chance(0.5),
    }),
    ("pause", 0.25, |game| Command::Pause {
        agent: game.agent(),
        on: game.random.chance(0.4),
    }),
    ("swap", 0.15, |game| Command::Swap {
        agent: game.agent(),
        brain: game.random.pick(&BRAINS),
    }),
    ("seed", 0.03, |game| Command::Seed {
        value: game.random.bits(),
    }),
    ("malformed", 0.08, |game| {
        Command::Malformed(game.random.pick(&MALFORMED))
    }),
    ("brain", 0.04, |game| Command::Brain {
        text: game.any_brain(),
    }),
    ("reload", 0.08, Game::reload),
    ("save", 0.1, |game| Command::Save {
        file: game.random.pick(&["noon.save", "dusk.save"]),
    }),
    ("load", 0.06, |game| Command::Load {
        file: game.random.pick(&["noon.save", "dusk.save"]),
    }),
    ("spawn", 0.3, Game::spawn),
    ("set shared", 0.25, Game::set_shared),
    ("target", 0.8, |game| game.target(None)),
    ("goal", 0.5, |game| {
        let agent = game.agent();
        game.target(Some(agent))
    }),
    ("remove target", 0.4, Game::remove_target),
    ("order", 0.15, |game| {
        let agent = game.agent();
        game.order(agent)
    }),
    ("claim", 0.4, Game::claim),
    ("enable", 0.3, Game::enable),
    ("bar", 0.2, Game::bar),
    ("unbar", 0.1, Game::unbar),
    ("reset cooldown", 0.1, |game| Command::ResetCooldown {
        agent: game.agent(),
        action: game.random.pick(&ACTIONS),
    }),
    ("remove brain", 0.05, |game| Command::RemoveBrain {
        brain: game.random.pick(&BRAINS),
    }),
    ("wake again", 0.5, |game| Command::Wake {
        agent: game.model.world.agents.keys().next().copied().unwrap_or(0),
    }),
];

/// The script, and a word for each rule that came into play as the model played it.
pub fn script(seed: u64, mut style: Style) -> (Vec<Command>, BTreeSet<String>) {
    let Style {
        size,
        has_jobs,
        has_senses,
        ..
    } = style;
    let mut random = Random::new(seed);
    if has_senses && random.chance(0.55) {
        let grid = Grid {
            spacing: random.pick(&[1.0, 1.0, 2.0, 0.5, 0.7]),
            plane: random.pick(&["xy", "xy", "xz"]),
        };
        style.grid = Some((random.pick(&KINDS[..2]), grid));
    }
    let (agents, targets, ticks, bustle) = match size {
        Size::Small if has_jobs => (3 + random.below(7), 4 + random.below(16), 40, 1),
        Size::Small => (1 + random.below(8), random.below(16), 40, 1),
        // Asking guests among many targets is slow, and worth it only beside the model.
        Size::Crowded if has_jobs && style.arithmetic == Arithmetic::Any => (9, 30, 8, 3),
        Size::Crowded => (random.pick(&[9, 14, 20]), random.pick(&[50, 130]), 8, 3),
        // Threads share out the turns of one brain only if it has 256 of them.
        Size::Large if has_senses && !has_jobs => (random.pick(&[70, 270, 270]), 50, 4, 12),
        // Each invitation has the model go through all the options of the guest.
        Size::Large if has_jobs => (random.pick(&[30, 65, 70]), 60, 8, 6),
        Size::Large => (
            random.pick(&[65, 70, 130, 260]),
            random.pick(&[60, 200, 600]),
            10,
            12,
        ),
    };
    let mut game = Game {
        spread: if size == Size::Small {
            4
        } else if size == Size::Crowded {
            random.pick(&[4, 7])
        } else {
            random.pick(&[4, 12, 40])
        },
        ids: if size == Size::Crowded {
            3 * targets
        } else {
            agents.max(targets / 2) * 3 / 2 + 1
        },
        random,
        style,
        reached: BTreeSet::new(),
        model: Model::default(),
        script: Vec::new(),
    };
    let has_one_brain = size == Size::Crowded || (size == Size::Large && has_senses);
    let counts: &[usize] = if has_one_brain { &[1] } else { &[1, 2, 2, 3] };
    for name in &BRAINS[..game.random.pick(counts)] {
        let text = game.brain(name);
        game.play(|_| Command::Brain { text });
    }
    while game.model.world.agents.len() < agents {
        game.play(Game::spawn);
    }
    for _ in 0..targets {
        game.play(|game| game.target(None));
    }
    if size == Size::Crowded {
        game.crowd_one_kind(targets * 2 / 3);
    }
    if has_jobs || has_senses {
        for agent in Vec::from_iter(game.model.world.agents.keys().copied()) {
            game.introduce(agent);
        }
    }
    for _ in 0..ticks {
        game.play(Game::tick);
        for _ in 0..bustle {
            game.act();
        }
    }
    // A tour is long, and only a comparison with the model can tell what it forgets.
    if has_jobs && style.arithmetic == Arithmetic::Exact && game.random.chance(0.25) {
        game.tour();
    }
    let rules = game.model.tally.rules.into_iter().map(String::from);
    game.reached.extend(rules);
    (game.script, game.reached)
}

impl Game {
    pub fn play(&mut self, make: impl FnOnce(&mut Game) -> Command) {
        let command = make(self);
        self.reached.extend(self.model.play(&command).words());
        self.script.push(command);
    }

    /// Adds that many targets of one kind, and gives some agents goals.
    fn crowd_one_kind(&mut self, count: usize) {
        let kind = self.kind();
        for _ in 0..count {
            let key = (kind, self.id_in(kind));
            self.play(|game| game.put_target(key, None));
        }
        for _ in 0..self.random.pick(&[0, 4, 30]) {
            let (agent, kind) = (self.agent(), self.kind());
            let key = (kind, self.target_id(kind, agent));
            self.play(|game| game.put_target(key, Some(agent)));
        }
    }

    /// What the game does between two ticks.
    fn act(&mut self) {
        for (name, odds, make) in MOVES {
            let is_sweeping = matches!(name, "reload" | "save" | "load");
            let rarity = if is_sweeping && self.style.size == Size::Large {
                0.15
            } else {
                1.0
            };
            if self.random.uses(name, odds * rarity) {
                self.play(make);
            }
        }
        for make in [Game::set, Game::set, Game::finish, Game::finish] {
            if self.random.chance(0.6) {
                self.play(make);
            }
        }
        if self.style.has_jobs {
            self.act_on_jobs();
        }
        if self.style.has_senses {
            self.act_on_senses();
        }
        if self.random.uses("dead ends", 0.03) {
            self.fail_repeatedly();
        }
        if self.random.uses("refills", 0.15) {
            self.refill();
        }
        if self.random.uses("pooling", 0.1) {
            self.reuse_an_id();
        }
        if self.random.chance(0.3) {
            self.play(|game| Command::Explain {
                agent: game.agent(),
            });
        }
    }

    /// Fails one option until its bar nears or passes its limit, which chance alone would never do.
    fn fail_repeatedly(&mut self) {
        let agent = self.agent();
        let order = self.order(agent);
        for _ in 0..self.random.pick(&[3, 11, 12, 13, 16, 33, 115]) {
            self.play(|_| order.clone());
            self.play(|_| Command::Finish {
                agent,
                outcome: "failed",
                ticket: None,
            });
        }
        self.play(|_| Command::Explain { agent });
        // Each is just long enough for a bar at its limit to run out, with one of the usual retries.
        let dt = 1024.0 * self.random.pick(&[0.0, 0.01, 0.25, 1.0, 1.0]);
        self.play(|_| Command::tick(dt, None));
        self.play(|_| Command::Explain { agent });
    }

    /// Removes a target that has a goal over it, and puts it back after some other command.
    fn refill(&mut self) {
        let (agent, kind) = (self.agent(), self.kind());
        let id = self.target_id(kind, agent);
        let put = |agent, at| Command::Target {
            kind,
            id,
            agent,
            at,
            fields: Default::default(),
            capacity: None,
        };
        self.play(|game| put(Some(agent), game.place(1.0)));
        self.play(|_| Command::RemoveTarget {
            kind,
            id: Some(id),
            agent: None,
        });
        let (.., meanwhile) = self.random.pick(&MOVES);
        self.play(meanwhile);
        self.play(|game| put(None, game.place(0.8)));
        self.play(|_| Command::Explain { agent });
    }

    /// Gives the id of an agent, often one that is being pursued, to a new one.
    fn reuse_an_id(&mut self) {
        let targets = self.model.world.agents.values().flat_map(|agent| {
            agent
                .claims()
                .into_iter()
                .chain(agent.run.as_ref().and_then(|run| run.target))
        });
        let pursued = targets
            .filter(|(kind, _)| *kind == "friend")
            .map(|(_, id)| id)
            .collect();
        let any = self.agent();
        let agent = self.mostly(pursued, &[any]);
        self.play(|_| Command::Despawn { agent });
        self.play(|game| game.spawn_as(agent));
    }

    fn bar(&mut self) -> Command {
        let agent = self.agent();
        let Command::Order { action, target, .. } = self.order(agent) else {
            unreachable!()
        };
        Command::Bar {
            agent,
            action,
            target: target.filter(|_| self.random.chance(0.6)),
            seconds: self.random.pick(&[0.0, 0.25, 1.0, 4.0, 1e6, 2e6]),
        }
    }

    fn unbar(&mut self) -> Command {
        let (agent, kind) = (self.agent(), self.kind());
        let id = self.target_id(kind, agent);
        Command::Unbar {
            agent: self.random.chance(0.5).then_some(agent),
            kind: self.random.chance(0.8).then_some(kind),
            id: self.random.chance(0.5).then_some(id),
        }
    }

    /// A brain written anew, reordered, or just as it was.
    pub fn reload(&mut self) -> Command {
        let new = self.any_brain();
        let text = match self.model.brains.get(new.name) {
            Some(old) if self.random.chance(0.3) => {
                let mut brain = Brain::clone(old);
                brain.actions.rotate_left(self.random.below(2));
                if self.random.chance(0.5) {
                    brain
                        .actions
                        .iter_mut()
                        .for_each(|action| action.steps.reverse());
                }
                Arc::new(brain)
            }
            _ => new,
        };
        Command::Reload { text }
    }

    fn tick(&mut self) -> Command {
        let random = &mut self.random;
        let long = random.maybe("long ticks", 0.06, &[3.0, 16.0, 61.0, 200.0, 1e6]);
        // Some fall short of a wait by just less, or just more, than the allowance of 1 µs.
        let odd = random.maybe(
            "odd ticks",
            0.3,
            &[1.0 / 30.0, 0.3, 0.249_999, 0.249_998_999, 0.499_999_5],
        );
        let most = self.model.world.agents.len() + 1;
        Command::Tick {
            dt: long
                .or(odd)
                .unwrap_or(random.pick(&[0.0, 0.1, 0.125, 0.25, 0.25, 0.5, 1.0])),
            budget: random.uses("budget", 0.5).then(|| random.below(most)),
            sensed: self.sensed(),
        }
    }

    fn spawn(&mut self) -> Command {
        let agent = self.id();
        self.spawn_as(agent)
    }

    pub fn spawn_as(&mut self, agent: Id) -> Command {
        let name = self.mostly(self.model.brains.keys().copied().collect(), &BRAINS);
        Command::Spawn {
            agent,
            brain: self.random.chance(0.95).then_some(name),
            inputs: self.inputs(self.model.brains.get(name).cloned()),
            at: self.place(0.8),
            facing: self.facing(0.7),
        }
    }

    fn set(&mut self) -> Command {
        let agent = self.agent();
        let brain = self
            .model
            .world
            .agents
            .get(&agent)
            .map(|it| it.brain.clone());
        Command::Set {
            agent: Some(agent),
            inputs: self.inputs(brain),
            at: self.place(0.3),
            facing: self.facing(0.4),
        }
    }

    fn set_shared(&mut self) -> Command {
        Command::Set {
            agent: None,
            inputs: self.values(self.model.world.shared.keys().copied().collect(), &INPUTS),
            at: self.place(0.02),
            facing: self.facing(0.02),
        }
    }

    fn target(&mut self, agent: Option<Id>) -> Command {
        let kind = self.kind();
        let key = (kind, self.id_in(kind));
        self.put_target(key, agent)
    }

    pub fn put_target(&mut self, (kind, id): Key, agent: Option<Id>) -> Command {
        let odds_of_place = if self.model.grid(kind).is_some() {
            0.03
        } else if kind == "friend" || agent.is_some() {
            0.4
        } else {
            0.85
        };
        Command::Target {
            kind,
            fields: self.fields(kind),
            id,
            agent,
            at: self.place(odds_of_place),
            capacity: self.random.maybe("capacity", 0.25, &[0, 1, 1, 2, 3]),
        }
    }

    /// Often the target of a running option, since nobody misses the others.
    fn remove_target(&mut self) -> Command {
        let (kind, agent) = (self.kind(), self.agent());
        let any = (kind, self.target_id(kind, agent));
        let run = self
            .model
            .world
            .agents
            .get(&agent)
            .and_then(|it| it.run.as_ref());
        let in_use = run
            .and_then(|run| run.target)
            .filter(|_| self.random.chance(0.6));
        let (kind, id) = in_use.unwrap_or(any);
        let odds_of_all = if self.style.size == Size::Small {
            0.06
        } else {
            0.01
        };
        Command::RemoveTarget {
            kind,
            id: (!self.random.chance(odds_of_all)).then_some(id),
            agent: self.random.chance(0.3).then_some(agent),
        }
    }

    fn finish(&mut self) -> Command {
        let agent = self.agent();
        Command::Finish {
            agent,
            outcome: self.random.pick(&["done", "done", "failed"]),
            ticket: self.ticket(agent),
        }
    }

    pub fn order(&mut self, agent: Id) -> Command {
        let brain = self.model.world.agents.get(&agent).map(|it| &it.brain);
        let actions = brain.iter().flat_map(|brain| &brain.actions);
        let right = actions.map(|action| (action.name, action.target)).collect();
        let wrong = [("eat", None), ("idle", Some("food")), ("drink", None)];
        let (action, kind) = self.mostly(right, &wrong);
        Command::Order {
            agent,
            action,
            target: kind.map(|kind| self.target_id(kind, agent)),
            priority: None,
            queue: None,
        }
    }

    fn claim(&mut self) -> Command {
        let (agent, kind) = (self.agent(), self.kind());
        let id = self.target_id(kind, agent);
        Command::Claim {
            agent,
            kind,
            id,
            ticket: self.ticket(agent),
        }
    }

    fn enable(&mut self) -> Command {
        let any = [&ACTIONS[..], &GROUPS, &["drink"]].concat();
        Command::Enable {
            agent: self.agent(),
            name: self.mostly(self.model.switches.iter().copied().collect(), &any),
            on: self.random.chance(0.5),
        }
    }
}
