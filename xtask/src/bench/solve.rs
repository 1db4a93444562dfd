//! `solve` on a designer's question, and the bake that each of its candidates needs.

use enfilade_bake::{Input, Options};
use enfilade_tools::balance::bounded;
use enfilade_tools::solve::solve;
use enfilade_tools::what_if::OpenProject;

use super::{Goal, figure, median, seconds};
use crate::Result;
use crate::shell::root;

const RIFLEMAN: &str = "Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
    EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n\
    rifleman,9,20,2,0.75,0.33,0.5,0.075";

pub(super) fn run() -> Result {
    targets("a sphere", "none", &["accuracy", "aim_lead"])?;
    targets("a capsule", "1.8", &["accuracy", "aim_lead", "aim_tracking_lag"])?;
    one_cell()
}

fn open(inputs: &[Input]) -> Result<OpenProject> {
    OpenProject::open(inputs, &Options::default()).map_err(|it| it[0].message.clone().into())
}

fn targets(body: &str, height: &str, fields: &[&str]) -> Result {
    let encounters = format!(
        "Name,Enemies,Arc,PlayerHeight,PlayerMovement,MinTimeToKill,MaxTimeToKill\n\
         still,rifleman:3@20m,40,{height},still,7,9\n\
         strafing,rifleman:3@20m,40,{height},strafe,22,28"
    );
    let inputs = [Input::new("enemies.csv", RIFLEMAN), Input::new("encounters.csv", encounters)];
    let two_cores = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    let open_project = open(&inputs)?;
    let tunables =
        fields.iter().map(|field| open_project.tunable_named(&format!("rifleman.{field}")));
    let tunables = tunables.collect::<std::result::Result<Vec<_>, _>>()?;
    let search = || {
        two_cores
            .install(|| solve(&open_project, &tunables, &bounded(open_project.present()), &|_| {}))
    };
    let solution = Some(search()?).filter(|it| it.is_solved()).ok_or("it was not solved")?;
    let found =
        Vec::from_iter(solution.changes.iter().map(|it| format!("{} {}", it.address, it.new_text)));
    let detail = format!("{}, of {} tried", found.join(" and "), solution.tried);
    let taken = median((0..3).map(|_| seconds(search)).collect());
    figure(
        &format!("solve {} fields for {body}, two cores", fields.len()),
        taken,
        "s",
        Goal::AtMost(10.0),
        &detail,
    );
    Ok(())
}

fn one_cell() -> Result {
    let workbook = std::fs::read(root().join("tests/e2e/frozen/v1.xlsx"))?;
    let open_project = open(&[Input::new("enemies.xlsx", workbook)])?;
    let cell = open_project.address("rifleman.accuracy")?;
    let retype = || open_project.bake(&[(&cell, "0.4")]).baked.expect("a sound value");
    let taken = median((0..51).map(|_| seconds(retype)).collect());
    figure("new tables for one cell of the starter", 1e3 * taken, "ms", Goal::None, "");
    Ok(())
}
