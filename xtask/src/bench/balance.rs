//! Balance tests that stop once the answer is clear, against playing the usual 200 runs of each.

use std::hint::black_box;

use enfilade_bake::{Baked, Input, Options, bake};
use enfilade_sim::{Runs, Simulation};
use enfilade_tools::balance;

use super::{Goal, cost, race, speed};
use crate::Result;
use crate::shell::root;

const HEADER: &str = "Name,Enemies,Distance,PlayerMovement,PlayerHealth,MinTimeToKill,MaxTimeToKill,Arc,PlayerHeight\n\
     _default,,,,,,,360,none\n";

pub(super) fn run() -> Result {
    let ordinary = (0..100).map(|at| {
        let (count, metres) = (2 + at % 3, 8 + at % 11);
        let movement = if at % 2 == 0 { "strafe" } else { "weave" };
        format!("squad{at},\"rifleman:{count}, veteran\",{metres},{movement},100,1.5,60,,\n")
    });
    let hour = "hour,rifleman:3,20,strafe,1000000,3600,,,\n".to_owned();
    for (name, rows) in [("100 encounters", ordinary.collect()), ("a bound of 3,600 s", hour)] {
        let inputs = project(&rows)?;
        let baked = tables(&inputs).ok_or("the encounters do not bake")?;
        let test = || {
            Vec::from_iter(balance::bounded(&baked).into_iter().map(|at| balance::play(&baked, at)))
        };
        let times = race(3, test, || play_in_full(&baked));
        speed(&format!("balance tests, {name}"), times, Goal::None);
        let times = race(15, || tables(&inputs), || tables(&inputs[..1]));
        cost("  until the tables are ready, against none", times, Goal::None);
    }
    Ok(())
}

/// The frozen roster, so that tuning the starter does not move the figures, and these encounters.
fn project(rows: &str) -> Result<[Input; 2]> {
    let frozen = std::fs::read(root().join("tests/e2e/frozen/v1.xlsx"))?;
    Ok([
        Input::new("enemies.xlsx", frozen),
        Input::new("encounters.csv", format!("{HEADER}{rows}")),
    ])
}

fn tables(inputs: &[Input]) -> Option<Baked> {
    bake(inputs, &Options::default()).baked
}

fn play_in_full(baked: &Baked) {
    for (at, encounter) in baked.encounters.iter().enumerate() {
        let mut runs = Runs::default();
        runs.seconds =
            baked.bounds(at).iter().fold(runs.seconds, |most, it| most.max(2.0 * it.value));
        black_box(
            Simulation::new(&baked.tables, encounter, runs).map(|it| it.statistics(|| {})).ok(),
        );
    }
}
