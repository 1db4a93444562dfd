//! Formulas are calculated, and held against their saved results.

use std::sync::Arc;

use enfilade_bake::{Input, Outcome};
use enfilade_sheet::formula::{Calculation, CellId, Obstacle, Results};
use enfilade_sheet::{Guide, Position, Stored};
use rust_xlsxwriter::{Format, Formula};

use crate::parts::*;
use crate::support::*;

const STALE: &str = "stale-formula Archetypes!C2";
const UNCALCULATED: &str = "uncalculated-formula Archetypes!C2";

/// The rifleman, with this for his distance of 20. His B2 is 9 and his D2 is 2.
fn distance(cell: &str) -> String {
    enemies("", "").replace("|20|", &format!("|{cell}|"))
}

fn by_excel(cell: &str) -> Outcome {
    run(recalculated(&[("Archetypes", &distance(cell))]))
}

fn by_script(cell: &str) -> Outcome {
    run(scripted(&[("Archetypes", &distance(cell))]))
}

#[track_caller]
fn assert_is_reference(outcome: Outcome) {
    assert_eq!(problems(&outcome), [""; 0], "{:#?}", outcome.diagnostics);
    assert!(baked(outcome).bytes == reference());
}

#[test]
fn a_result_that_is_missing_or_called_stale_is_calculated_in_silence() {
    let saved = |cell| recalculated(&[("Archetypes", &distance(cell))]);
    assert_is_reference(run(rewritten(&saved("=D2*10→77"), |_, xml| {
        xml.replace("<v>77</v>", "")
    })));
    assert_is_reference(by_script("=D2*10→0"));
    let input = scripted(&[("Archetypes", &distance("=D2*10→77"))]);
    assert_is_reference(run(calculated(&input, "calcId=\"191029\" calcOnSave=\"0\"")));
}

#[test]
fn a_saved_result_must_agree() {
    assert_is_reference(by_excel("=D2*10→20"));
    assert_is_reference(by_excel("=D2*10.000000000001→20"));
    assert_says(by_excel("=D2*11→20"), STALE, "was saved as 20, but =D2*11 comes to 22");
}

#[test]
fn a_number_on_an_edge_but_for_noise_may_have_been_rounded_either_way() {
    // 50*1.15 is a hair under 57.5. Each would be 20 if it went the other way.
    for formula in [
        "=ROUND(50*1.15,0)-37",
        "=MROUND(50*1.15,1)-37",
        "=INT(4.35*100)-414",
        "=21-ROUNDUP(1.1*100,0)+110",
        "=21+ROUND(50*1.15,0)-ROUND(25*2.3,0)",
    ] {
        assert_is_reference(by_excel(&format!("{formula}→20")));
        assert_is_reference(by_script(&format!("{formula}-1→0")));
        assert_says(by_excel(&format!("{formula}→25")), STALE, "comes to 21");
    }
    for clear in ["=ROUND(20.5,0)→20", "=INT(D2*10.5)→20", "=ROUND(20.5001,0)→20"] {
        assert_says(by_excel(clear), STALE, "comes to 21");
    }
}

#[test]
fn what_follows_from_such_a_rounding_goes_by_its_saved_result() {
    let with = |scratch: &str, cell: &str| {
        let grid = distance(cell).replace("0.33", "=GAMMA(D2)*0.33→0.33");
        run(recalculated(&[("Archetypes", &grid), ("#S", scratch)]))
    };
    let chain = "=50*1.15→57.5|=ROUND(A1,0)→57|=ROUND((B1-7)*1.15,0)→57|=ROUND(A1,0)→58";
    assert_is_reference(with(chain, "='#S'!C1+'#S'!D1-95→20"));
    assert!(problems(&with(chain, "='#S'!C1-37→21")).contains(&STALE.into()));
    assert_is_reference(with("=GAMMA(2)*50*1.15→57.5", "=ROUND('#S'!A1,0)-37→20"));
}

#[test]
fn an_empty_argument_is_calculated_where_spreadsheets_agree_on_it() {
    for formula in ["=VLOOKUP(\"rifleman\",A1:B2,2,)+11", "=IF(D2=2,,5)+IF(D2=3,5,)+20"] {
        assert_is_reference(by_script(&format!("{formula}→0")));
    }
    assert_says(
        by_script("=AVERAGE(20,,20)→0"),
        UNCALCULATED,
        "AVERAGE with argument 2 left empty",
    );
    assert_says(by_script("=2&IF(D2=2,,1)→0"), UNCALCULATED, "anything but a number");
}

#[test]
fn an_ods_formula_may_inherit_a_percent_format() {
    let cell = "<table:table-cell table:formula=\"of:=33%\" office:value-type=\"float\" office:value=\"0.33\"><text:p>33.00%</text:p></table:table-cell>";
    let rifleman = RIFLEMAN.split('|').map(|text| if text == "0.33" { cell } else { text });
    assert_is_reference(run(ods(&ods_row(rifleman))));
}

#[test]
fn what_cannot_be_calculated_needs_a_result_that_can_be_trusted() {
    for (formula, reason) in [
        ("=20+RAND()*0", "RAND gives another result each time"),
        ("=IFERROR(C2,1)", "a circle"),
        ("=[1]Guns!A1", "another workbook"),
        ("=GAMMA(D2)", "does not calculate GAMMA"),
        ("=MATCH(2,D2:E2,-1)", "this form of MATCH"),
        ("=IFERROR(\"2,0\"*10,1)", "may not agree"),
        ("=SUM(B2:D2*2)", "whole ranges"),
        ("=typo*2", "typo is not understood"),
        ("=(1+", "not understood"),
    ] {
        assert_is_reference(by_excel(&format!("{formula}→20")));
        assert_says(by_script(&format!("{formula}→0")), UNCALCULATED, reason);
        assert_says(by_script(&format!("{formula}→20")), STALE, reason);
    }
}

#[test]
fn one_wrong_result_casts_doubt_on_those_that_cannot_be_checked() {
    let grid = distance("=GAMMA(D2)→20").replace("0.33", "=D2/4→0.33");
    let outcome = run(recalculated(&[("Archetypes", &grid)]));
    assert_eq!(problems(&outcome), [STALE, "stale-formula Archetypes!F2"]);
}

#[test]
fn names_headers_and_declarations_may_be_formulas() {
    let bytes = |name: &str, header: &str, kind: &str| {
        let grid = enemies(&format!("|{header}"), "|3").replace("rifleman", name);
        let fields = format!("Name|Type\nprice|{kind}");
        baked(run(scripted(&[("Archetypes", &grid), ("Fields", &fields)]))).bytes
    };
    let formulas = bytes("=\"gun\"&B2→0", "=Fields!A2→0", "=LOWER(\"INTEGER\")→0");
    assert!(formulas == bytes("gun9", "price", "integer"));
    let grid = distance("=D2*10→0").replace("Name", "=\"Na\"&\"me\"→0");
    assert_is_reference(run(scripted(&[("Archetypes", &grid)])));
}

#[test]
fn a_result_takes_the_format_of_its_cell() {
    let shown = |column, formula, format| {
        let format = Format::new().set_num_format(format);
        edited(|sheet| drop(sheet.write_with_format(1, column, Formula::new(formula), &format)))
    };
    assert_is_reference(shown(5, "=0.11*3", "0%"));
    assert_is_reference(shown(4, "=D2*375", "0\" ms\""));
    assert_eq!(problems(&shown(2, "=46000+D2", "d-mmm")), ["date-value Archetypes!C2"]);
}

#[test]
fn a_merged_formula_fills_its_cells_but_counts_once() {
    let grid = enemies("", &format!("\n{SNIPER}"));
    let mut sheet = worksheet("Archetypes", &grid);
    sheet.merge_range(1, 2, 2, 2, "", &Format::new()).unwrap();
    sheet.write(1, 2, Formula::new("=D2*10")).unwrap();
    sheet.write(2, 3, Formula::new("=SUM(C2:C3)/5")).unwrap();
    assert!(
        baked(run(book([sheet]))).bytes == baked(archetypes(&grid.replace("|80|", "|20|"))).bytes
    );
}

#[test]
fn scratch_work_matters_only_if_it_feeds_a_table() {
    let with = |cell: &str| {
        let grid = enemies("|#Dps", "|=B2*2→5").replace("|20|", &format!("|{cell}|"));
        run(recalculated(&[("Archetypes", &grid), ("#Scratch", "=1+1→3|=4*5→20")]))
    };
    assert_is_reference(with("=GAMMA(D2)→20"));
    assert_is_reference(with("='#Scratch'!B1→20"));
    assert_says(with("='#Scratch'!A1*10→30"), STALE, "comes to 20");
}

#[test]
fn a_shared_formula_is_calculated_for_each_of_its_cells() {
    let grid = format!("{}\n{}", distance("=D2*10→20"), SNIPER.replace("|80|", "|=D3*10→80|"));
    let input = rewritten(&recalculated(&[("Archetypes", &grid)]), |_, xml| {
        xml.replace("<f>D2*10</f>", "<f t=\"shared\" ref=\"C2:C3\" si=\"0\">D2*10</f>")
            .replace("<f>D3*10</f>", "<f t=\"shared\" si=\"0\"/>")
    });
    assert_says(run(input), "stale-formula Archetypes!C3", "=D3*10 comes to 40");
}

#[test]
fn a_long_chain_is_calculated_from_either_end() {
    let chain = String::from_iter(
        (2..=20_000).map(|next| format!("=A{next}+1→0|=SUM(C$1:C{})→0|1\n", next - 1)),
    );
    let grid = distance("=('#Chain'!A1+'#Chain'!B19999+2)/2000→0");
    assert_is_reference(run(scripted(&[("Archetypes", &grid), ("#Chain", &chain)])));
}

#[test]
fn a_formula_of_any_size_ends() {
    let nested = |open: &str, close: &str, depth| {
        format!("={}20{}→20", open.repeat(depth), close.repeat(depth))
    };
    for formula in [
        nested("(", ")", 3000),
        nested("--", "", 3000),
        nested("", "-0", 500),
        nested("SWITCH(", ",1,1,2,2,20)", 60),
    ] {
        assert_is_reference(by_excel(&formula));
    }
}

struct Everything;

impl Guide for Everything {
    fn wants(&mut self, _: &str) -> bool {
        true
    }
    fn name_of<'a>(&self, stem: &'a str) -> &'a str {
        stem
    }
    fn encoding_of(&self, _: &str) -> Option<&'static encoding_rs::Encoding> {
        None
    }
    fn skip(&mut self, _: String) {}
}

/// A sheet `S` of one row, and a way to name its cells.
fn row(cells: &str) -> (Calculation, impl Fn(&str) -> CellId) {
    let Input { bytes, .. } = recalculated(&[("S", cells)]);
    let sheets = enfilade_sheet::read("s.xlsx", &bytes, &mut Everything).ok().unwrap();
    let book = Arc::clone(&sheets[0].formulas.as_ref().unwrap().calculation.book);
    (Calculation::of_all(book.clone()), move |at| {
        book.cell("S", Position::parse(at).unwrap()).unwrap()
    })
}

fn listed(results: Results) -> Vec<String> {
    let shown =
        |it: Result<Stored, Obstacle>| it.map_or_else(|why| why.to_string(), |it| it.to_string());
    results.0.into_iter().map(|(cell, it)| format!("{} {}", cell.position, shown(it))).collect()
}

#[test]
fn a_what_if_follows_formulas_and_keeps_only_results_that_it_does_not_reach() {
    let (calculation, cell) = row("2|5|=GAMMA(B1)→24|=A1*C1→48|=SUM(D1:D99)+1→49");
    let with = |at, number| listed(calculation.what_if(&[(cell(at), Stored::Number(number))]));
    assert_eq!(with("A1", 3.0), ["D1 72", "E1 73"]);
    assert_eq!(with("D1", 1.0), ["E1 2"]);
    assert_eq!(with("D50", 1.0), ["E1 50"]);
    assert_eq!(
        with("B1", 4.0)[..2],
        ["C1 Enfilade does not calculate GAMMA", "D1 it uses S!C1, which cannot be calculated"]
    );
}

#[test]
fn a_what_if_may_reach_any_formula_that_roams() {
    let (calculation, cell) = row("2|=INDIRECT(\"A1\")→2");
    let results = calculation.what_if(&[(cell("A1"), Stored::Number(3.0))]);
    assert_eq!(listed(results), ["B1 Enfilade does not calculate INDIRECT"]);
}

#[test]
fn after_an_edit_only_what_follows_is_calculated_anew() {
    let (calculation, cell) = row("3|=GAMMA(5)→24|=A1*B1→48|=GAMMA(A1)→1|=1+1→2");
    let results = listed(calculation.after_edit(&[cell("A1")]));
    assert_eq!(results, ["C1 72", "D1 Enfilade does not calculate GAMMA"]);
}
