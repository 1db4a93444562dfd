//! The flags of `sim` that stand for cells of an encounter, made from the table's fields.

use clap::{Arg, ArgMatches, Args, Command, Error, FromArgMatches};
use enfilade_bake::quantity::quantity;
use enfilade_bake::words;
use enfilade_encounter::Bound;
use enfilade_encounter::fields::{ENEMY_MOVEMENT, scene_numbers};
use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Preset};

const SCENE: &str = "The scene";
const BOUNDS: &str = "Tests to try, with exit code 1 if one is broken";

pub(crate) struct FieldFlags {
    pub enemy_movement: Option<String>,
    /// The numbers of the scene that were given, by their fields' names. `None` is `none`.
    pub numbers: Vec<(&'static str, Option<f64>)>,
    pub bounds: Vec<Bound>,
}

impl Args for FieldFlags {
    fn augment_args(mut command: Command) -> Command {
        command = command.arg(flag(&ENEMY_MOVEMENT).help_heading(SCENE));
        for field in scene_numbers() {
            let read = move |text: &str| match field.may_be_none() {
                true if name::matches(text, "none") => Ok(None),
                _ => quantity(text, field.unit).map(Some),
            };
            command = command.arg(flag(field).value_parser(read).help_heading(SCENE));
        }
        for (field, ..) in Bound::FIELDS {
            let Field { unit, min, max, .. } = field;
            let read = move |text: &str| match quantity(text, unit)? {
                number if (min..=max).contains(&number) => Ok(number),
                _ => Err(format!("it must be between {min} and {max}")),
            };
            command = command.arg(flag(&field).value_parser(read).help_heading(BOUNDS));
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for FieldFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let given = |field: &Field<'static>| Some((field.name, *matches.get_one(field.name)?));
        Ok(Self {
            enemy_movement: matches.get_one(ENEMY_MOVEMENT.name).cloned(),
            numbers: scene_numbers().filter_map(given).collect(),
            bounds: Bound::all(|field| matches.get_one(field).copied()),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// `--player-speed <SPEED>`, with the field's help and default.
fn flag(field: &Field<'static>) -> Arg {
    let value_name = match field.unit {
        _ if !field.choices.is_empty() => &*field.choices.replace('\n', "|").leak(),
        "deg" => "ANGLE",
        "m" => "LENGTH",
        "m/s" => "SPEED",
        "s" => "TIME",
        "ratio" => "PART",
        _ => "NUMBER",
    };
    let default = match field.default {
        Some(Preset::Number(number)) => format!(" [default: {}]", words::amount(number, field)),
        Some(Preset::Name(name)) => format!(" [default: {name}]"),
        _ => String::new(),
    };
    let help = format!("{}{default}", field.help.trim_end_matches('.'));
    // clap keeps names as `&'static str`.
    let long: &str = field.name.replace('_', "-").leak();
    Arg::new(field.name).long(long).value_name(value_name).help(help)
}
