//! Tuning a scenario. The command's tests have the searches.

use appetite::Brain;
use appetite_sandbox::Scenario;
use appetite_tune::{Keep, tune_scenario};

#[test]
fn a_scenario_is_judged_with_the_number_of_agents_that_is_asked_for() {
    let text = "seconds = 1
                agents.cat.brain = 'cat.toml'
                steps.nap = {}
                counters.naps.step = 'nap'
                expect = [{ counter.naps = 3 }]";
    let load_brain = |_: &str| Brain::parse("[actions.nap]");
    let scenario = Scenario::parse_with("home.toml".as_ref(), text, &load_brain).unwrap();
    let holds = |agents| {
        let proposal = tune_scenario(&scenario, agents, &Keep::default(), 1, &|_| true);
        proposal.unwrap().holds()
    };
    assert_eq!([None, Some(3)].map(holds), [false, true]);
}
