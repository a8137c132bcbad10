//! The `appetite` command.
fn main() {
    let path = std::path::PathBuf::from(std::env::args().nth(2).unwrap());
    let mut player = appetite::script::Player::new(path.parent().unwrap());
    for line in std::fs::read_to_string(&path).unwrap().lines() {
        if let Some(a) = player.play(line) {
            println!("{a}");
        }
    }
    std::process::exit((player.refusals() > 0) as i32)
}
