//! Spells one call for the engine, with a guard against the values on which spreadsheets differ.
//!
//! A formula gives up by reading its own cell. That makes it a circle, which no `IFERROR` can hide.

use super::functions::{Search, forms_of};
use super::translate::{Expression, ValueKind};
use super::{Obstacle, Workbook};

const GIVE_UP: &str = "R[0]C[0]";
const BLANK_CELL: &str = "R1048576C16384";
/// `SWITCH` repeats its subject, which may double a formula at each of many steps.
const LONGEST: usize = 1 << 17;

/// A text counts as a number by the reader's locale, unless it is a plain one or plainly none.
const ODD_NUMERAL: &str = r#"IF(ISTEXT($0),NOT(IFERROR(($0+0)&""=TRIM($0),OR($0="",$0="-",AND($0>="A",$0<>"TRUE",$0<>"FALSE")))))"#;
/// Spreadsheets turn to exponents at different sizes, and LibreOffice spells a flag as a number.
const ODD_SPELLING: &str = "IF(ISNUMBER($0),IF($0,OR(ABS($0)>=1E15,ABS($0)*1E4<1)),ISLOGICAL($0))";
/// The engine would give all 17 digits.
const SPELLED: &str = "IF(ISNUMBER($0),IF($0,ROUND($0,14-INT(LOG10(ABS($0)))),0),$0)";
/// To LibreOffice, a formula that passes on a blank is both 0 and "".
const MAYBE_BLANK: &str = "IF(ISFORMULA($0),IF(ISNUMBER($0),NOT($0)))";
/// LibreOffice sums and counts them, and Excel does not. The engine's COUNTIF would be plainer, but
/// it walks the whole sheet on each call.
pub(super) const HAS_FLAGS: &str =
    r#"ISNUMBER(FIND("TRUE",SUBSTITUTE(CONCAT($0),"FALSE","TRUE")))"#;
const HAS_EMPTY_TEXTS: &str = "COUNTBLANK($0)+COUNTA($0)-ROWS($0)*COLUMNS($0)";

/// For a criterion `$1` on a range `$0`. In turn: one that is about blanks; `<>` among cells of
/// another type; a number that is oddly spelled, or that a cell has as text or misses by noise; an
/// order of texts; and a wildcard among numbers.
const ODD_CRITERION: &str = concat!(
    r#"LET(op_,IF(OR(LEFT($1&"",2)="<>",LEFT($1&"",2)="<=",LEFT($1&"",2)=">="),LEFT($1&"",2),"#,
    r#"IF(OR(LEFT($1&"")="<",LEFT($1&"")=">",LEFT($1&"")="="),LEFT($1&""),"")),"#,
    r#"rest_,MID($1&"",LEN(op_)+1,255),n_,IFERROR(rest_+0,""),"#,
    r#"IF(rest_="",IF(op_="<>",COUNTBLANK($0)+COUNTA($0)-ROWS($0)*COLUMNS($0),TRUE),"#,
    r#"OR(IF(op_="<>",ROWS($0)*COLUMNS($0)-IF(ISNUMBER(n_),COUNT($0),COUNTA($0)-COUNT($0))),"#,
    r#"IF(ISNUMBER(n_),OR(n_&""<>rest_,COUNTIF($0,n_)-COUNTIFS($0,">="&n_,$0,"<="&n_),"#,
    r#"COUNTIF($0,n_)-COUNTIFS($0,">="&(n_-ABS(n_)*1E-14),$0,"<="&(n_+ABS(n_)*1E-14))),"#,
    r#"OR(AND(op_<>"",op_<>"=",op_<>"<>"),IF(ISLOGICAL($1),COUNT($0),OR(rest_="TRUE",rest_="FALSE")),"#,
    r#"ISNUMBER(FIND("~",rest_)),IF(OR(ISNUMBER(FIND("*",rest_)),ISNUMBER(FIND("?",rest_))),"#,
    r#"COUNT($0)+COUNTBLANK($0)+COUNTA($0)-ROWS($0)*COLUMNS($0)))))))"#,
);

pub(super) struct Call<'a> {
    book: &'a Workbook,
    names: &'a mut usize,
    /// `name,value,` for each value that is used more than once.
    bindings: String,
    doubts: Vec<String>,
}

impl<'a> Call<'a> {
    pub(super) fn new(book: &'a Workbook, names: &'a mut usize) -> Self {
        Self { book, names, bindings: String::new(), doubts: Vec::new() }
    }

    pub(super) fn function(
        mut self,
        name: &str,
        mut values: Vec<Expression>,
    ) -> Result<Expression, Obstacle> {
        let form = forms_of(name).filter(|form| form.takes(values.len())).find(|form| {
            values.iter().enumerate().all(|(at, value)| fits(form.parameter(at), value))
        });
        let unproven = || Obstacle::Function(format!("this form of {name}"));
        let form = form.ok_or_else(unproven)?;
        let searches = form.search.is_some() || form.parameter(1) == Some(b'c') || name == "SUMIFS";
        if searches && self.book.rules.searches_otherwise {
            return Err(Obstacle::Other("the workbook does not search whole cells with wildcards"));
        }
        let mut may_be_empty = false;
        for (at, _) in values.iter().enumerate().filter(|(_, value)| value.may_be_empty) {
            match form.parameter(at) {
                Some(b'v' | b'x') if form.result == ValueKind::Any => may_be_empty = true,
                Some(b'n' | b'0') => {}
                Some(b'a') if name == "SUM" => {}
                _ => return Err(empty_as_other_than_number()),
            }
        }
        let formulas = [form.doubt, form.rewrite].map(Option::unwrap_or_default).concat();
        for at in 0..values.len() {
            let parameter = form.parameter(at).ok_or_else(unproven)?;
            self.admit(parameter, &mut values[..=at]);
            if parameter != b'v' && formulas.matches(&format!("${at}")).count() > 1 {
                self.bind(&mut values[at]);
            }
        }
        let texts = Vec::from_iter(values.iter().map(|value| &*value.text));
        self.doubts.extend(form.doubt.map(|doubt| filled(doubt, &texts, "")));
        let place = form.search.map(|(search, range)| {
            let range = filled(range, &texts, "");
            self.doubt_flags(
                &range,
                texts[0],
                r#"ISNUMBER($1)+IF(ISTEXT($1),OR($1="TRUE",$1="FALSE"))"#,
            );
            filled(search.place(), &[texts[0], &range], "")
        });
        let body = match form.rewrite {
            Some(rewrite) => filled(rewrite, &texts, &place.unwrap_or_default()),
            None => format!("{name}({})", texts.join(",")),
        };
        Ok(Expression { may_be_empty, ..self.finish(body, form.result)? })
    }

    pub(super) fn comparison(
        mut self,
        mut left: Expression,
        operator: &str,
        mut right: Expression,
        heeds_case: bool,
    ) -> Result<Expression, Obstacle> {
        if left.may_be_empty || right.may_be_empty {
            return Err(empty_as_other_than_number());
        }
        let is_equality = matches!(operator, "=" | "<>");
        let may_be = |value: &Expression, kind| {
            [kind, ValueKind::Any, ValueKind::Cell].contains(&value.kind)
        };
        let are_texts = may_be(&left, ValueKind::Text) && may_be(&right, ValueKind::Text);
        self.bind(&mut left);
        self.bind(&mut right);
        for (one, other) in [(&left, &right), (&right, &left)] {
            let texts = [&*one.text, &other.text];
            // To LibreOffice a flag is a number. To Excel it comes after every text.
            let doubt = if is_equality { "ISLOGICAL($0)*ISNUMBER($1)" } else { "ISLOGICAL($0)" };
            if may_be(one, ValueKind::Flag) && (!is_equality || may_be(other, ValueKind::Number)) {
                self.doubts.push(filled(doubt, &texts, ""));
            }
            if are_texts && one.kind == ValueKind::Cell && self.book.rules.is_libreoffice {
                self.doubts.push(filled(&format!("ISTEXT($1)*{MAYBE_BLANK}"), &texts, ""));
            }
        }
        let texts = [&*left.text, &right.text];
        let mut body = format!("($0{operator}$1)");
        if are_texts && !is_equality {
            // The order of texts is the locale's.
            self.doubts.push(filled("ISTEXT($0)*ISTEXT($1)", &texts, ""));
        } else if are_texts && heeds_case {
            body = format!("IF(ISTEXT($0)*ISTEXT($1),EXACT($0,$1){operator}TRUE,{body})");
        }
        self.finish(filled(&body, &texts, ""), ValueKind::Flag)
    }

    /// Guards the last of some arguments, which is for this parameter.
    fn admit(&mut self, parameter: u8, values: &mut [Expression]) {
        let Some((value, before)) = values.split_last_mut() else { return };
        let is_reference = matches!(value.kind, ValueKind::Cell | ValueKind::Range);
        let rules = self.book.rules;
        if value.kind == ValueKind::Cell && b"rma".contains(&parameter) {
            // Several of the engine's functions take a cell only as a range.
            let cell = value.text.split_once('!').map_or("", |(_, cell)| cell);
            value.text = format!("{}:{cell}", value.text);
        }
        match (parameter, value.kind) {
            (b'q', ValueKind::Cell) if rules.is_libreoffice => self.doubt(MAYBE_BLANK, value),
            (b'k' | b'q', _) => self.bind(value),
            // A step of the other sign is an error to the FLOOR and CEILING of ods.
            (b's', _) => {
                self.doubt(ODD_NUMERAL, value);
                if let Some(number) = before.first_mut().filter(|_| rules.is_libreoffice) {
                    self.bind(number);
                    self.doubts.push(filled("$0*$1<0", &[&number.text, &value.text], ""));
                }
            }
            (b'n', ValueKind::Text | ValueKind::Any | ValueKind::Cell) => {
                self.doubt(ODD_NUMERAL, value)
            }
            (b'b' | b'l', ValueKind::Text | ValueKind::Any | ValueKind::Cell) => {
                self.doubt("ISTEXT($0)", value)
            }
            (b'x', ValueKind::Any | ValueKind::Cell) => {
                // Excel makes 0 or "" of a blank here, as the formula goes on to need.
                self.doubt("ISBLANK($0)", value);
            }
            (b'a' | b'm', _) if is_reference && self.book.has_flags() => {
                self.doubt(HAS_FLAGS, value)
            }
            (b'a', ValueKind::Text | ValueKind::Any) => {
                self.doubt("OR(ISTEXT($0),ISBLANK($0),ISLOGICAL($0))", value);
            }
            (b'j', ValueKind::Range) => {
                self.doubt(&format!("COUNT($0)+{HAS_FLAGS}+{HAS_EMPTY_TEXTS}"), value)
            }
            (b'j', _) => {
                // The engine's TEXTJOIN passes over a blank, but not over "".
                self.admit(b't', std::slice::from_mut(value));
                self.bind(value);
                value.text = format!(r#"IF({0}="",{BLANK_CELL},{0})"#, value.text);
            }
            (b't', kind) if kind != ValueKind::Text => {
                if kind == ValueKind::Cell && rules.is_libreoffice {
                    self.doubt(MAYBE_BLANK, value);
                }
                self.doubt(ODD_SPELLING, value);
                let text = filled(SPELLED, &[&value.text], "");
                *value =
                    Expression { is_simple: false, ..Expression::simple(text, ValueKind::Text) };
            }
            (b'c', _) => {
                self.bind(value);
                let range = before.last().map_or("", |range| &range.text);
                self.doubt_flags(range, &value.text, "NOT(ISLOGICAL($1))");
                self.doubts.push(filled(ODD_CRITERION, &[range, &value.text], ""));
            }
            _ => {}
        }
    }

    fn doubt(&mut self, doubt: &str, value: &mut Expression) {
        self.bind(value);
        self.doubts.push(filled(doubt, &[&value.text], ""));
    }

    /// Doubts a search for a key `$1` among flags, when some condition holds.
    fn doubt_flags(&mut self, range: &str, key: &str, when: &str) {
        if self.book.has_flags() {
            self.doubts.push(filled(&format!("IF({when},{HAS_FLAGS})"), &[range, key], ""));
        }
    }

    /// Has a value calculated once, however often it is then used.
    fn bind(&mut self, value: &mut Expression) {
        if !value.is_simple {
            *self.names += 1;
            let name = format!("v_{}", self.names);
            self.bindings.extend([&name, ",", &value.text, ","]);
            *value = Expression::simple(name, value.kind);
        }
    }

    fn finish(self, mut text: String, kind: ValueKind) -> Result<Expression, Obstacle> {
        // One after another, since a doubt may rely on those before it.
        for doubt in self.doubts.iter().rev() {
            text = format!("IF({doubt},{GIVE_UP},{text})");
        }
        if !self.bindings.is_empty() {
            text = format!("LET({}{text})", self.bindings);
        }
        match text.len() {
            ..LONGEST => Ok(Expression { is_simple: false, ..Expression::simple(text, kind) }),
            _ => Err(Obstacle::NotUnderstood("a formula of this length".into())),
        }
    }
}

fn empty_as_other_than_number() -> Obstacle {
    Obstacle::Function("an empty argument that is used as anything but a number".into())
}

/// Whether a value may be given for a parameter.
fn fits(parameter: Option<u8>, value: &Expression) -> bool {
    match parameter {
        // A range, and a range of numbers.
        Some(b'r' | b'm') => matches!(value.kind, ValueKind::Cell | ValueKind::Range),
        // A range or a value: to add up, for logic, or to join.
        Some(b'a' | b'l' | b'j') => true,
        Some(b'e') => value.kind == ValueKind::Cell,
        Some(b'0') => matches!(&*value.text, "0" | "FALSE"),
        Some(b'1') => matches!(&*value.text, "1" | "TRUE"),
        // One value: a (n)umber, (s)tep, (t)ext, (b)oolean, (c)riterion or (k)ey; `q`, whose type is
        // asked; `x`, which may be an error; or `v`, which is passed on as it is, if it is needed.
        _ => value.kind != ValueKind::Range,
    }
}

impl Search {
    /// Where `$0` is in the row or column `$1`. The engine's own lookups compile a regular expression
    /// for each text, take a blank for 0, and trust a range to be sorted.
    fn place(self) -> &'static str {
        match self {
            Self::Exact => {
                r#"IF(IF(ISERROR($0),TRUE,IF(OR($0=0,$0=""),COUNTBLANK($1),ISLOGICAL($0))),$!,XMATCH($0,$1))"#
            }
            Self::Wildcards => concat!(
                r#"IF(ISTEXT($0),IF(EXACT($0,SUBSTITUTE(SUBSTITUTE(SUBSTITUTE($0,"*",""),"?",""),"~","")),"#,
                r#"IF(LEN($0),IFNA(XMATCH($0,$1),IF(ISNUMBER($0+0)*COUNT($1),$!,NA())),"#,
                r#"IF(COUNTBLANK($1),$!,XMATCH($0,$1))),"#,
                r#"IF(OR(ISNUMBER(FIND("~",$0)),COUNT($1)),$!,XMATCH($0,$1,2))),"#,
                r#"IF(ISBLANK($0),IF(COUNTIF($1,0),$!,NA()),"#,
                r#"IF(IF(ISLOGICAL($0),COUNT($1))+IF($0,0,COUNTBLANK($1)),$!,XMATCH($0,$1))))"#,
            ),
            // Every way to search ends at the same cell only if the numbers up to the key come first.
            Self::Sorted => concat!(
                r#"IF(ISNUMBER($0),LET(n_,COUNTIF($1,"<="&$0),at_,XMATCH($0,$1,-1,-1),"#,
                r#"IF(n_-COUNTIF($1,"<="&($0+ABS($0)*1E-14)),$!,IF(n_,"#,
                r#"IF(IFERROR(AND(ISNUMBER(INDEX($1,at_)),LET(top_,OFFSET($1,0,0,MIN(at_,ROWS($1)),MIN(at_,COLUMNS($1))),"#,
                r#"AND(COUNT(top_)=n_,MAX(top_)<=$0))),FALSE),at_,$!),NA()))),IF(ISERROR($0),$0,$!))"#,
            ),
        }
    }
}

/// A formula with its arguments for `$0` to `$9`, a place for `$p`, and giving up for `$!`.
pub(super) fn filled(formula: &str, arguments: &[&str], place: &str) -> String {
    let mut parts = formula.split('$');
    let mut text = String::from(parts.next().unwrap_or_default());
    for (mark, rest) in parts.filter_map(|part| part.split_at_checked(1)) {
        let argument = mark.parse().ok().and_then(|at: usize| arguments.get(at).copied());
        text.extend([argument.unwrap_or(if mark == "p" { place } else { GIVE_UP }), rest]);
    }
    text
}
