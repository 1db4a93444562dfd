//! Bounds that are given as flags, tested as `check` would test their cells.

use clap::Args;
use enfilade_bake::quantity::quantity;
use enfilade_runtime::Tables;
use enfilade_sim::Encounter;
use enfilade_sim::balance::{Bound, Finding, test};

use crate::failure::{self, Failure};
use crate::output::findings::{figure, verdict};

#[derive(Args)]
#[command(next_help_heading = "Bounds to try, with exit code 1 if one is broken")]
pub(crate) struct Bounds {
    /// He must usually live this long
    #[arg(long, value_name = "TIME", value_parser = up_to(3600.0, "s"))]
    min_time_to_kill: Option<f64>,
    /// He must usually be dead by then
    #[arg(long, value_name = "TIME", value_parser = up_to(3600.0, "s"))]
    max_time_to_kill: Option<f64>,
    /// He must outlive this part of the runs
    #[arg(long, value_name = "PART", value_parser = up_to(1.0, "ratio"))]
    min_survival: Option<f64>,
    /// He must outlive no more than this part of the runs
    #[arg(long, value_name = "PART", value_parser = up_to(1.0, "ratio"))]
    max_survival: Option<f64>,
    /// In nine runs of ten, no second may take more of his health
    #[arg(long, value_name = "DAMAGE", value_parser = up_to(1e9, ""))]
    max_peak_damage: Option<f64>,
}

fn up_to(most: f64, unit: &'static str) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = Some(quantity(text, unit)?).filter(|it| (0.0..=most).contains(it));
        number.ok_or_else(|| format!("it must be between 0 and {most}"))
    }
}

impl Bounds {
    pub(super) fn test(
        &self,
        encounter: &Encounter,
        tables: &Tables,
    ) -> failure::Result<Vec<Finding>> {
        let flags = [
            ("min_time_to_kill", self.min_time_to_kill),
            ("max_time_to_kill", self.max_time_to_kill),
            ("min_survival", self.min_survival),
            ("max_survival", self.max_survival),
            ("max_peak_damage", self.max_peak_damage),
        ];
        let bounds = Bound::all(|field| flags.iter().find(|it| it.0 == field)?.1);
        if bounds.is_empty() {
            return Ok(Vec::new());
        }
        let verdict =
            test(tables, encounter, &bounds).map_err(|it| Failure::call(it.to_string()))?;
        Ok(verdict.findings)
    }
}

pub(super) fn line(it: &Finding) -> String {
    let Bound { field, value, .. } = it.bound;
    format!("  {field} {value}: {}, at {} over {} runs\n", verdict(it), figure(it), it.runs.count)
}
