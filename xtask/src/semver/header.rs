//! What a header from cbindgen promises, as lines that a compatible later header has too.

use std::collections::BTreeSet;

pub fn promises(header: &str) -> BTreeSet<String> {
    let mut promises = BTreeSet::new();
    let mut code = String::new();
    for line in without_comments(header).lines().map(str::trim) {
        if line.starts_with("#define") {
            promises.insert(tidy(line));
        } else if !line.starts_with('#') && !matches!(line, "extern \"C\" {" | "}") {
            code += line;
            code.push(' ');
        }
    }
    let mut is_in_braces = false;
    let declarations = code.split(|character| {
        is_in_braces = character == '{' || is_in_braces && character != '}';
        character == ';' && !is_in_braces
    });
    for declaration in declarations.map(tidy).filter(|it| !it.is_empty()) {
        promises.extend(take_apart(&declaration));
    }
    promises
}

fn take_apart(declaration: &str) -> Vec<String> {
    let [before, body, after] = Vec::from_iter(declaration.split(['{', '}']).map(str::trim))[..]
    else {
        return vec![without_parameter_names(declaration)];
    };
    let name = tidy(&format!("{before} {after}"));
    let members = Vec::from_iter(body.split_terminator([',', ';']).map(str::trim));
    if before.split(' ').any(|word| word == "enum") {
        return Vec::from_iter(members.iter().map(|member| format!("{name} has {member}")));
    }
    let field = |(place, member)| format!("{name} has `{member}` as field {place}");
    let mut promises = Vec::from_iter((1..).zip(&members).map(field));
    // Only a struct that tells its size may grow.
    if members.first() != Some(&"uint32_t size") {
        promises.push(format!("{name} has {} fields", members.len()));
    }
    promises
}

/// A caller cannot tell what a parameter is called.
fn without_parameter_names(declaration: &str) -> String {
    let Some((function, parameters)) = declaration.rsplit_once('(') else {
        return declaration.into();
    };
    let types = parameters.trim_end_matches(')').split(',').map(|it| {
        let name_starts = it.rfind([' ', '*']).map_or(it.len(), |place| place + 1);
        let (kind, name) = it.split_at(name_starts);
        let length = name.find('[').map_or("", |place| &name[place..]);
        format!("{}{length}", kind.trim())
    });
    format!("{function}({})", Vec::from_iter(types).join(", "))
}

fn without_comments(header: &str) -> String {
    let mut rest = header;
    let mut code = String::new();
    while let Some((before, comment)) = rest.split_once("/*") {
        code += before;
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    code += rest;
    Vec::from_iter(code.lines().filter_map(|line| line.split("//").next())).join("\n")
}

fn tidy(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::promises;

    const HEADER: &str = r#"
        /** Goes up; rarely. */
        #define VERSION 1
        enum Status
        #if defined(__cplusplus)
          : int32_t
        #endif // defined(__cplusplus)
        { OK = 0, BUSY = 1, };
        typedef struct { uint32_t size; float low; float high; } Info;
        typedef struct { uint64_t agent; } Run;
        typedef float (*Sensor)(void *user);
        extern "C" {
        void first(void);
        Status move(Crowd *crowd,
                    const float position[3]);
        }  // extern "C"
    "#;

    fn breaks(old: &str, new: &str) -> bool {
        assert!(HEADER.contains(old));
        !promises(HEADER).is_subset(&promises(&HEADER.replace(old, new)))
    }

    #[test]
    fn what_would_break_a_caller_is_reported() {
        assert!(breaks("void first(void);", ""));
        assert!(breaks("Status move", "void move"));
        assert!(breaks("Crowd *crowd", "Crowd **crowd"));
        assert!(breaks("position[3]", "position[2]"));
        assert!(breaks("void *user", "void *user, int more"));
        assert!(breaks("VERSION 1", "VERSION 2"));
        assert!(breaks("BUSY = 1", "BUSY = 2"));
        assert!(breaks(": int32_t", ": int8_t"));
        assert!(breaks("float low; float high;", "float high; float low;"));
        assert!(breaks("uint64_t agent;", "uint64_t agent; bool more;"));
    }

    #[test]
    fn additions_and_wording_are_not() {
        assert!(!breaks("void first", "void other(void); void first"));
        assert!(!breaks("BUSY = 1,", "BUSY = 1, LATE = 2,"));
        assert!(!breaks("float high;", "float high; bool more;"));
        assert!(!breaks("*crowd", "*agents"));
        assert!(!breaks("rarely", "seldom"));
    }
}
