//! A cell that is set must give what saving that cell would.

use enfilade_bake::{Code, Input, Options, bake};
use enfilade_tools::what_if::OpenProject;
use rust_xlsxwriter::{Format, Workbook};

const ENEMIES: &str = "Name,Inherits,MaxBulletsPerFireTask,MaxFireDistance (cm),\
    MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,Health\n\
    _soldier,,9,2000,2,0.75,33%,0.5,75 ms,100\n\
    rifleman,_soldier,,,,,,,,\n\
    Mk. 2 guard,rifleman,5,,,,,,,\n";
const FIELDS: &str = "Name,Type,Default\nhealth,number,50\n";
const ENCOUNTERS: &str = "Name,Enemies\nrifleman,rifleman:3\n";

fn inputs(enemies: &str) -> Vec<Input> {
    let files = [("enemies.csv", enemies), ("fields.csv", FIELDS), ("encounters.csv", ENCOUNTERS)];
    files.map(|(name, text)| Input::new(name, text)).into()
}

fn open(inputs: &[Input]) -> OpenProject {
    OpenProject::open(inputs, &Options::default()).unwrap()
}

fn set(open_project: &OpenProject, cell: &str, text: &str) -> enfilade_bake::Outcome {
    open_project.bake(&[(&open_project.address(cell).unwrap(), text)])
}

#[test]
fn the_bytes_are_those_of_the_retyped_file() {
    let open_project = open(&inputs(ENEMIES));
    let with_lead = ENEMIES.replace("Health\n", "Health,AimLead\n").replace(",,\nMk", ",,,40%\nMk");
    let with_lead = with_lead.replace("100\n", "100,\n").replace("5,,,,,,,\n", "5,,,,,,,,\n");
    for (cell, text, saved) in [
        ("_soldier.accuracy", "0.2", ENEMIES.replace("33%", "0.2")),
        ("_soldier.MaxFireDistance", "3500", ENEMIES.replace("2000", "3500")),
        ("_soldier.max_fire_distance", "35 m", ENEMIES.replace("2000", "3500")),
        ("rifleman.max_bullets_per_fire_task", "4", ENEMIES.replace("n,_soldier,", "n,_soldier,4")),
        ("mk. 2 Guard.max_bullets_per_fire_task", "", ENEMIES.replace("n,5", "n,")),
        ("Mk. 2 guard.health", "7", ENEMIES.replace("5,,,,,,,", "5,,,,,,,7")),
        ("Archetypes.rifleman.aim_lead", "40%", with_lead),
    ] {
        let expected = bake(&inputs(&saved), &Options::default()).baked.unwrap().bytes;
        assert_ne!(expected, open_project.present().bytes, "{cell}");
        assert_eq!(set(&open_project, cell, text).baked.unwrap().bytes, expected, "{cell}");
    }
}

#[test]
fn every_table_can_be_set_and_so_can_a_row_that_nobody_typed() {
    let open_project = open(&inputs(&ENEMIES.replace(",100\n", ",\n")));
    let far = set(&open_project, "rifleman.enemies", "rifleman:2@12m").baked.unwrap();
    assert_eq!(far.encounters[0].groups[0].count, 2);
    let pool = set(&open_project, "fire.tickets", "5").baked.unwrap();
    assert_eq!(pool.tables.pools().by_name("fire").unwrap().tickets, 5);
    let sources = set(&open_project, "health.default", "80").baked.unwrap().sources.unwrap();
    let health = open_project.address("rifleman.health").unwrap();
    assert_eq!(health.value_in(&sources).unwrap().number, Some(80.0));
}

#[test]
fn a_cell_meets_every_check() {
    let open_project = open(&inputs(ENEMIES));
    for (cell, text, code) in [
        ("rifleman.accuracy", "33", Code::OutOfRange),
        ("rifleman.accuracy", "3 m", Code::WrongUnit),
        ("rifleman.min_time_between_bursts", "+1", Code::RelativeValue),
        ("rifleman.min_fire_distance", "30", Code::ConflictingValues),
        ("_soldier.inherits", "rifleman", Code::InheritanceCycle),
    ] {
        let outcome = set(&open_project, cell, text);
        assert!(outcome.baked.is_none(), "{cell}={text}");
        assert_eq!(outcome.diagnostics[0].code, code, "{cell}={text}");
    }
}

#[test]
fn a_number_takes_the_unit_of_its_cells_format_in_a_sheet_on_its_side() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let lines = Vec::from_iter(ENEMIES.lines().map(|line| line.replace(" (cm)", "")));
    for (column, line) in (0..).zip(&lines) {
        for (row, text) in (0..9).zip(line.split(',')) {
            sheet.write(row, column, text).unwrap();
        }
    }
    sheet.write_with_format(3, 1, 2000, &Format::new().set_num_format("0 \"cm\"")).unwrap();
    let open_project = open(&[Input::new("enemies.xlsx", workbook.save_to_buffer().unwrap())]);
    let tunable = open_project.tunable_named("_soldier.max_fire_distance=1000..3000").unwrap();
    assert_eq!(
        (tunable.address.as_field().unwrap().cell.as_deref(), tunable.text(25.0)),
        (Some("B4"), "25 cm".into())
    );
    assert_eq!(tunable.range, [1000.0, 3000.0]);
    let lead = open_project.address("rifleman.aim_lead").unwrap();
    let baked = open_project.bake(&[(&tunable.address, "150"), (&lead, "1")]).baked.unwrap();
    let rifleman = baked.tables.archetypes().by_name("rifleman").unwrap();
    assert_eq!((rifleman.max_fire_distance, rifleman.aim_lead), (Some(1.5), 1.0));
}

#[test]
fn a_bad_name_says_which_part_is_wrong() {
    let guns = "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage\nrifleman,1,300,600,30,2,8";
    let open_project = open(&[inputs(ENEMIES), vec![Input::new("weapons.csv", guns)]].concat());
    for (text, words) in [
        ("accuracy", "is not ROW.FIELD"),
        ("riflman.accuracy", "did you mean rifleman?"),
        ("Mk. 2 gard.accuracy", "did you mean Mk. 2 guard?"),
        ("rifleman.acuracy", "did you mean accuracy?"),
        ("_soldier.damage", "that is a field of Weapons"),
        ("weapons._soldier.damage", "there is no weapon"),
        ("rifleman.name", "cannot be set"),
        ("rifleman.inherits", "Archetypes.rifleman.inherits, Weapons.rifleman.inherits"),
    ] {
        let why = open_project.address(text).unwrap_err();
        assert!(why.contains(words), "{text}: {why}");
    }
}

#[test]
fn a_comma_parts_values_unless_it_could_be_part_of_one() {
    let open_project = open(&inputs(ENEMIES));
    let texts = |text: &str| open_project.assignment(text).map(|it| it.texts.join("|"));
    assert_eq!(texts("rifleman.health=6,8").unwrap(), "6|8");
    assert_eq!(texts("rifleman.accuracy=[0,2], 30%,[]").unwrap(), "0,2|30%|");
    assert_eq!(texts("rifleman.enemies=[a:3, b],[c]").unwrap(), "a:3, b|c");
    for (text, words) in [
        ("rifleman.health=1,000", "one number or two"),
        ("rifleman.accuracy=0,2,0,3", "twice"),
        ("rifleman.enemies=a:3,b", "[a:3,b] for one, or [a:3],[b]"),
        ("rifleman.health=1,", "no value"),
        ("rifleman.health=[1", "brackets"),
        ("rifleman.health", "no value"),
    ] {
        assert!(texts(text).unwrap_err().contains(words), "{text}");
    }

    let german = open(&inputs(&ENEMIES.replace(',', ";").replace('.', ",")));
    assert!(german.assignment("rifleman.health=6,8").unwrap_err().contains("one number or two"));
    assert_eq!(german.assignment("rifleman.health=6, 8").unwrap().texts, ["6", "8"]);
    assert_eq!(german.tunable_named("rifleman.health").unwrap().text(1.125), "1,125");
}

#[test]
fn a_range_is_read_and_written_in_the_unit_that_the_designer_sees() {
    let open_project = open(&inputs(ENEMIES));
    for (text, ends) in [
        ("_soldier.accuracy", ["0%", "100%"]),
        ("rifleman.accuracy=20..40%", ["0.2", "0.4"]),
        ("rifleman.max_fire_distance=500..30m", ["", ""]),
        ("rifleman.max_fire_distance=500..3000", ["500 cm", "3000 cm"]),
        ("rifleman.max_fire_distance=5..30 m", ["500 cm", "3000 cm"]),
        ("_soldier.aim_tracking_lag=50ms..0.2s", ["50 ms", "200 ms"]),
        ("rifleman.health", ["0", "1000"]),
    ] {
        let found = open_project
            .tunable_named(text)
            .map(|tunable| tunable.range.map(|end| tunable.text(end)));
        assert_eq!(found.unwrap_or_default(), ends, "{text}");
    }
}
