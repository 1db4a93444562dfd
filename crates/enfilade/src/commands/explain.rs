//! `explain`.

use enfilade_bake::Code;

use crate::arguments::Explain;
use crate::failure::{Failure, Result};
use crate::output::terminal;

pub(super) fn run(arguments: &Explain) -> Result {
    let codes = Code::ALL.iter().map(|code| code.name());
    let code = Code::from_name(&arguments.name)
        .ok_or_else(|| Failure::unknown("code", &arguments.name, codes))?;
    terminal::print(&page(code))
}

fn page(code: Code) -> String {
    let it = code.explanation();
    format!(
        "{}[{code}]\n\n{}\n{}\n\nwrong: {}\nright: {}\n",
        code.severity(),
        it.what,
        it.why,
        it.bad,
        it.good
    )
}
