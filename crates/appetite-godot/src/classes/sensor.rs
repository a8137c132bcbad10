//! `AppetiteSensor`

use super::{AppetiteAgent, is_in_editor};
use crate::body::Body;
use crate::brain_files;
use crate::convert::{living, scene_tree, strings};
use crate::global::runtime;
use crate::refusal::warn_once;
use crate::runtime::{OnMesh, Rays, ReadySensor, Test};
use appetite::Brain;
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = i64)]
pub enum TestName {
    #[default]
    LineOfSight,
    HiddenFrom,
    OnNavigation,
}

/// Answers one of a brain's lazy values with no script: by a line of sight, by cover, or by the navigation mesh.
///
/// Add it as a child of an `AppetiteAgent`, in 2D or 3D. The value is 1 if its test holds, and otherwise 0.
/// In code: `$Brain.add_child(AppetiteSensor.line_of_sight("intruder.in_view", WALLS))`.
///
/// A ray passes through whoever looks and whoever is looked at: the node, the bodies under it, and a `CharacterBody` that it
/// is a part of. Areas are never obstacles, and a target that is inside an obstacle is not hidden.
/// Navigation uses the map and layers of the actor's navigation agent, or else the world's map with every layer.
/// In 3D the mesh may be 2 m above or below the target.
///
/// Sensors also work outside the physics frame. If physics runs on its own thread, rays answer 0 until the first physics frame.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct AppetiteSensor {
    /// The lazy value that it answers: `kind.field`, or an input, which is then about the actor itself.
    #[export]
    #[var(set)]
    answers: GString,
    /// `LINE_OF_SIGHT`: no obstacle is between the actor and the target.
    /// `HIDDEN_FROM`: an obstacle is between the target and each one of the `watchers` that the agent knows of.
    /// `ON_NAVIGATION`: the target is on the navigation mesh.
    #[export]
    #[var(set)]
    test: TestName,
    /// The kind of target to hide from. If the brain gives it `sight` or `forget`, the agent goes by its memories.
    #[export]
    #[var(set)]
    watchers: StringName,
    /// The layers whose bodies are obstacles. The bodies of whoever looks and whoever is looked at never are.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_mask: u32,
    /// In 3D, how far above the origin of whoever looks the ray begins.
    #[export(range = (0.0, 3.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[init(val = 1.6)]
    eye_height: f32,
    /// In 3D, how far above the target's origin the ray ends.
    #[export(range = (0.0, 3.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[init(val = 1.0)]
    target_height: f32,
    /// How far off the navigation mesh the target may be, along the ground.
    #[export(range = (0.01, 10.0, 0.01, or_greater))]
    #[init(val = 0.1)]
    tolerance: f32,
    /// Whether a path must lead there too. This rules out islands, such as the mesh inside a large box.
    #[export]
    #[init(val = true)]
    needs_path: bool,
    /// The agent's node, while the runtime knows of this sensor.
    added_to: Option<InstanceId>,
    base: Base<Node>,
}

#[godot_api]
impl INode for AppetiteSensor {
    fn on_notification(&mut self, what: NodeNotification) {
        use NodeNotification as It;
        match what {
            It::ENTER_TREE => self.register(),
            It::EXIT_TREE => self.unregister(),
            It::EDITOR_PRE_SAVE | It::APPLICATION_FOCUS_IN => self.update_warnings(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_ray = self.test != TestName::OnNavigation;
        let is_flat = || matches!(self.actor_body(), Body::Node2D(_));
        let name = property.property_name.to_string();
        let is_shown = match name.as_str() {
            "watchers" => self.test == TestName::HiddenFrom,
            "collision_mask" => is_ray,
            "eye_height" | "target_height" => is_ray && !is_flat(),
            "tolerance" | "needs_path" => !is_ray,
            _ => true,
        };
        if !is_shown {
            property.usage = PropertyUsageFlags::STORAGE;
        }
        let hint = &mut property.hint_info;
        let mut suggest = |names: fn(&Brain) -> Vec<String>| {
            let names = self.brain().as_ref().map(names).unwrap_or_default();
            hint.hint = PropertyHint::ENUM_SUGGESTION;
            hint.hint_string = names.join(",").as_str().into();
        };
        match name.as_str() {
            "answers" if is_in_editor() => suggest(lazy_values),
            "watchers" if is_in_editor() && is_shown => suggest(kinds),
            "collision_mask" if is_flat() => hint.hint = PropertyHint::LAYERS_2D_PHYSICS,
            "test" => hint.hint_string = "Line of Sight,Hidden From,On Navigation".into(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

#[godot_api]
impl AppetiteSensor {
    /// A value of `test`.
    #[constant]
    const LINE_OF_SIGHT: i64 = TestName::LineOfSight as i64;
    /// A value of `test`.
    #[constant]
    const HIDDEN_FROM: i64 = TestName::HiddenFrom as i64;
    /// A value of `test`.
    #[constant]
    const ON_NAVIGATION: i64 = TestName::OnNavigation as i64;

    /// A new sensor for a `kind.field`, which is 1 if no body on these layers is between the actor and the target.
    #[func]
    fn line_of_sight(answers: GString, #[opt(default = 1)] collision_mask: u32) -> Gd<Self> {
        let mut sensor = Self::with_test(answers, TestName::LineOfSight);
        sensor.bind_mut().collision_mask = collision_mask;
        sensor
    }

    /// A new sensor, whose value is 1 if bodies on these layers hide the target from all the `watchers` that the agent knows of.
    #[func]
    fn hidden_from(
        answers: GString,
        watchers: StringName,
        #[opt(default = 1)] collision_mask: u32,
    ) -> Gd<Self> {
        let mut sensor = Self::with_test(answers, TestName::HiddenFrom);
        sensor.bind_mut().watchers = watchers;
        sensor.bind_mut().collision_mask = collision_mask;
        sensor
    }

    /// A new sensor, whose value is 1 if the target is on the navigation mesh and a path leads there.
    #[func]
    fn on_navigation(answers: GString) -> Gd<Self> {
        Self::with_test(answers, TestName::OnNavigation)
    }

    /// What the editor would warn of.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        strings(self.mistake(self.brain().as_ref()))
    }

    #[func]
    fn set_answers(&mut self, answers: GString) {
        self.answers = answers;
        self.register();
    }

    #[func]
    fn set_test(&mut self, test: TestName) {
        self.test = test;
        self.update_warnings();
        self.base_mut().notify_property_list_changed();
    }

    #[func]
    fn set_watchers(&mut self, watchers: StringName) {
        self.watchers = watchers;
        self.update_warnings();
    }
}

impl AppetiteSensor {
    /// The lazy values that the sensors under an agent's node answer.
    pub fn answered_under(agent: &Node) -> Vec<String> {
        let children = agent.get_children();
        let sensors = children
            .iter_shared()
            .filter_map(|it| it.try_cast::<Self>().ok());
        sensors.map(|it| it.bind().answers.to_string()).collect()
    }

    fn with_test(answers: GString, test: TestName) -> Gd<Self> {
        let mut sensor = Self::new_alloc();
        sensor.bind_mut().answers = answers;
        sensor.bind_mut().test = test;
        sensor
    }

    fn register(&mut self) {
        self.update_warnings();
        self.unregister();
        if is_in_editor() || !self.base().is_inside_tree() {
            return;
        }
        let this = self.to_gd();
        if let Some(agent) = self.agent() {
            let node = this.clone();
            let sensor = ReadySensor {
                node: node.instance_id(),
                name: self.answers.to_string(),
                test: Box::new(move || node.bind().as_test()),
            };
            runtime().ready_sensors().add(agent.instance_id(), sensor);
            self.added_to = Some(agent.instance_id());
        }
        // By then, a script has had its `_ready` to set the brain and this node's properties.
        let start = Callable::from_fn("appetite_sensor", move |_| {
            if let Some(this) = living(&this).filter(|it| it.is_inside_tree()) {
                this.bind().start();
            }
        });
        if let Some(mut tree) = scene_tree() {
            tree.connect_flags("physics_frame", &start, ConnectFlags::ONE_SHOT);
        }
    }

    fn unregister(&mut self) {
        if let Some(agent) = self.added_to.take() {
            let node = self.base().instance_id();
            runtime().ready_sensors().remove(agent, node);
        }
    }

    /// The sensor's first physics frame.
    fn start(&self) {
        // A threaded space can be reached later only if it has been reached in a physics frame.
        runtime()
            .ready_sensors()
            .physics
            .obstacles(&self.actor_body(), 0);
        let id = self.agent().map(|agent| agent.bind().get_id());
        let agent = id.and_then(|id| runtime().agents.get(id.try_into().ok()?));
        let view = agent.and_then(|agent| agent.view());
        if let Some(mistake) = self.mistake(view.as_ref().map(|view| &view.brain)) {
            warn_once(&format!(
                "the AppetiteSensor for `{}`: {mistake}",
                self.answers
            ));
        }
    }

    fn as_test(&self) -> Test {
        let rays = Rays {
            mask: self.collision_mask,
            eye_height: self.eye_height,
            target_height: self.target_height,
        };
        match self.test {
            TestName::LineOfSight => Test::LineOfSight(rays),
            TestName::HiddenFrom => Test::HiddenFrom(self.watchers.to_string(), rays),
            TestName::OnNavigation => Test::OnNavigation(OnMesh {
                tolerance: self.tolerance,
                needs_path: self.needs_path,
            }),
        }
    }

    /// With no brain, only what can be told without one, since the agent warns of that.
    fn mistake(&self, brain: Option<&Brain>) -> Option<String> {
        if self.agent().is_none() {
            return Some("This node must be a child of an AppetiteAgent.".into());
        }
        if matches!(self.actor_body(), Body::Other) {
            return Some("The agent's actor must be a Node2D or a Node3D.".into());
        }
        let brain = brain?;
        let answers = self.answers.to_string();
        let lazy = lazy_values(brain);
        let kinds = kinds(brain);
        if lazy.is_empty() {
            Some(
                "The brain has no lazy value to answer. Declare a field with `lazy = true`.".into(),
            )
        } else if !lazy.contains(&answers) {
            let lazy = lazy.join(", ");
            Some(format!(
                "Set Answers to one of the brain's lazy values: {lazy}."
            ))
        } else if self.test == TestName::LineOfSight && !answers.contains('.') {
            Some("A line of sight needs a target. Set Answers to a field, as `kind.field`.".into())
        } else if self.test == TestName::HiddenFrom && !kinds.contains(&self.watchers.to_string()) {
            let kinds = kinds.join(", ");
            Some(format!(
                "Set Watchers to a kind that the brain declares, and that is not a grid: {kinds}."
            ))
        } else {
            None
        }
    }

    fn update_warnings(&mut self) {
        if is_in_editor() {
            let agent = self.agent();
            self.base_mut().update_configuration_warnings();
            if let Some(mut agent) = agent {
                agent.call_deferred("update_configuration_warnings", &[]);
            }
        }
    }

    fn agent(&self) -> Option<Gd<AppetiteAgent>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn actor_body(&self) -> Body {
        let actor = self.agent().and_then(|it| it.bind().get_actor_node());
        actor.map_or(Body::Other, |actor| Body::of(&actor))
    }

    fn brain(&self) -> Option<Brain> {
        let agent = self.agent()?;
        let file = agent.get("brain_file").to_string();
        let resource = agent.get("brain").try_to().ok();
        brain_files::compose(&file, resource.as_ref()).brain.ok()
    }
}

fn lazy_values(brain: &Brain) -> Vec<String> {
    let fields = brain.kinds().flat_map(|kind| {
        let lazy = kind.fields().filter(|field| field.is_lazy());
        lazy.map(move |field| format!("{}.{}", kind.name(), field.name()))
    });
    let inputs = brain.inputs().filter(|input| input.is_lazy());
    fields.chain(inputs.map(|it| it.name().into())).collect()
}

/// Those that can be hidden from.
fn kinds(brain: &Brain) -> Vec<String> {
    let kinds = brain.kinds().filter(|kind| kind.grid().is_none());
    kinds.map(|kind| kind.name().into()).collect()
}
