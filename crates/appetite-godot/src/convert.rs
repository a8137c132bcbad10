//! Converts between Appetite's values and Godot's, and reads Godot's objects.

use crate::body::coordinates;
use appetite::{Brain, InputInfo, Meta};
use godot::classes::Engine;
use godot::prelude::*;

/// Makes a dictionary whose keys are plain words.
macro_rules! dictionary {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let mut dictionary = VarDictionary::new();
        $(dictionary.set(stringify!($key), &$value.to_variant());)*
        dictionary
    }};
}
pub(crate) use dictionary;

pub fn is_freed(value: &Variant) -> bool {
    value.get_type() == VariantType::OBJECT && !value.booleanize()
}

/// The same value, but null in place of a freed object.
pub fn alive(value: &Variant) -> Variant {
    if is_freed(value) {
        Variant::nil()
    } else {
        value.clone()
    }
}

/// Cloning a `Gd` whose object has been freed would panic.
pub fn living<T: GodotClass>(object: &Gd<T>) -> Option<Gd<T>> {
    object.is_instance_valid().then(|| object.clone())
}

/// The dictionary is read-only, since all runs of an action share it.
pub fn meta(meta: Option<&Meta>) -> VarDictionary {
    let entries = meta.and_then(Meta::as_table).unwrap_or_default();
    by_name(
        entries
            .iter()
            .map(|(key, value)| (&**key, meta_value(value))),
    )
    .into_read_only()
}

fn meta_value(value: &Meta) -> Variant {
    match value {
        Meta::Bool(flag) => flag.to_variant(),
        Meta::Integer(number) => number.to_variant(),
        Meta::Float(number) => number.to_variant(),
        Meta::Text(text) | Meta::Datetime(text) => text.to_variant(),
        Meta::List(items) => VarArray::from_iter(items.iter().map(meta_value))
            .into_read_only()
            .to_variant(),
        table => meta(Some(table)).to_variant(),
    }
}

pub fn by_name<'a, T: ToGodot>(entries: impl IntoIterator<Item = (&'a str, T)>) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (name, value) in entries {
        dictionary.set(name, &value.to_variant());
    }
    dictionary
}

pub fn or_null(value: Option<impl ToGodot>) -> Variant {
    value.map(|value| value.to_variant()).unwrap_or_default()
}

/// The items of an array of any type, a packed one too.
pub fn items(array: &Variant) -> Option<Vec<Variant>> {
    // The arrays are the last of Godot's types.
    let is_array = array.get_type().ord >= VariantType::ARRAY.ord;
    let array = godot::global::type_convert(array, VariantType::ARRAY.ord.into());
    let array: AnyArray = array.try_to().ok().filter(|_| is_array)?;
    Some(array.iter_shared().collect())
}

pub fn list<T: ToGodot>(items: impl IntoIterator<Item = T>) -> VarArray {
    items.into_iter().map(|item| item.to_variant()).collect()
}

pub fn strings<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> PackedStringArray {
    items
        .into_iter()
        .map(|item| GString::from(item.as_ref()))
        .collect()
}

/// A target's name, for people to read.
pub fn label(target: &Variant) -> String {
    if let Some(point) = coordinates(target) {
        // Adding 0 turns -0 into 0.
        let [x, y, z] = point.map(|it| (it * 10.0).round() / 10.0 + 0.0);
        return match target.get_type() {
            VariantType::VECTOR2 | VariantType::VECTOR2I => format!("({x}, {y})"),
            _ => format!("({x}, {y}, {z})"),
        };
    }
    match target.try_to::<Gd<Node>>() {
        Ok(node) => node.get_name().to_string(),
        Err(_) if target.is_nil() => String::new(),
        Err(_) => target.stringify().to_string(),
    }
}

pub fn description(brain: &Brain) -> VarDictionary {
    fn variable(it: InputInfo<'_>) -> (&str, VarDictionary) {
        let (min, max) = it.range().into_inner();
        (
            it.name(),
            dictionary! { min: min, max: max, default: it.default(), lazy: it.is_lazy(), measured: it.is_measured(), shared: it.is_shared(), flag: it.is_flag(), whole: it.is_whole(), values: strings(it.values()) },
        )
    }
    let kinds = brain.kinds().map(|kind| {
        (
            kind.name(),
            dictionary! { agents: kind.is_agents(), remembered: kind.forget().is_some(), fields: by_name(kind.fields().map(variable)) },
        )
    });
    let actions = brain.actions().map(|action| {
        let kind = action.target().map_or("", |kind| kind.name());
        let needs = action.needs().map(|need| (need.label(), need.kind().name()));
        (
            action.name(),
            dictionary! { kind: kind, steps: strings(action.steps().map(|step| step.name())), exits: strings(action.exits()), needs: by_name(needs) },
        )
    });
    let toml = brain.to_toml();
    dictionary! {
        toml: toml,
        uses_facing: brain.uses_facing(),
        constants: by_name(constants(&toml)),
        inputs: by_name(brain.inputs().map(variable)),
        kinds: by_name(kinds),
        actions: by_name(actions),
        groups: by_name(brain.groups().map(|group| (group.name(), group.is_enabled()))),
    }
}

/// A checked brain has folded its constants into its expressions, but still writes them, one a line.
fn constants(toml: &str) -> impl Iterator<Item = (&str, f64)> {
    let section = toml.lines().skip_while(|&line| line != "[constants]");
    section.skip(1).map_while(|line| {
        let (name, value) = line.split_once(" = ")?;
        Some((name.trim_matches('"'), value.parse().ok()?))
    })
}

/// What a resource's method returns, as an untyped dictionary. Empty if there is no such method.
pub fn call_for_dictionary(resource: Option<&Gd<Resource>>, method: &str) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    if let Some(resource) = resource.filter(|resource| resource.has_method(method))
        && let Ok(typed) = resource.clone().call(method, &[]).try_to::<AnyDictionary>()
    {
        for (key, value) in typed.iter_shared() {
            dictionary.set(&key, &value);
        }
    }
    dictionary
}

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// The `Appetite` singleton, for emitting its signals.
pub fn singleton() -> Gd<Object> {
    let singleton = Engine::singleton().get_singleton("Appetite");
    singleton.expect("the singleton is registered as the extension loads")
}
