//! The formulas of the proof. Each has holes such as `{n}`, which are filled at random.

/// What a hole may be filled with. The cells are those of `workbook.rs`.
#[rustfmt::skip]
pub(crate) const HOLES: &[(&str, &[&str])] = &[
    // Numbers, and whatever counts as one.
    ("{n}", &[
        "0", "1", "2", "-3", "7", "0.5", "2.5", "-2.5", "2.675", "1.005", "-0.285", "1250", "1E+3", ".25",
        "(0.1*3)", "(4.35*100)", "(1.1*1.1)", "(1/3)", "15%", "In!A1", "In!A2", "In!$A$3", "In!A4",
        "In!A5", "In!A6", "In!B1", "In!B4", "'Bob''s guns'!A1", "'# Off'!A1", "rate", "bare", "twice",
    ]),
    ("{p}", &["0.25", "1", "2", "3", "10", "1.5", "(1+2)", "4"]),
    ("{d}", &["0", "1", "2", "3", "-1", "-2"]),
    ("{i}", &["1", "2", "3", "2.9"]),
    ("{tens}", &["10", "30", "50", "70", "90", "110", "170", "350"]),
    ("{rate}", &["1.15", "0.35", "1.45", "2.05", "0.55", "4.35", "1.1"]),
    ("{step}", &["0.1", "0.05", "0.25", "1", "5"]),
    ("{t}", &["\"\"", "\"ak\"", "\"AK\"", "\"a \"\"b\"\"\"", "\" a  b \"", "\"Éa$1\"", "In!B2", "In!B3", "In!B5", "In!B1"]),
    ("{b}", &["TRUE", "FALSE", "TRUE()", "In!B6", "In!A1>2", "In!A2>=0", "0", "2"]),
    ("{key}", &["\"ak\"", "\"SMG\"", "\"none\"", "\"s*\"", "\"?k\"", "\"m4.a(1)\"", "In!B2", "In!B3"]),
    ("{name}", &["\"ak\"", "\"SMG\"", "\"none\"", "\"m4.a(1)\"", "In!B2"]),
    ("{level}", &["-1", "0.3", "1", "4.99", "5", "10", "25", "99", "In!A1"]),
    ("{range}", &["In!A1:A6", "In!$A$1:$B$5", "Guns!B:B", "Guns!B2:C7", "Guns!3:3", "damage", "Arms[Damage]", "Arms[]"]),
    ("{numeric}", &["8", "\"8\"", "\">8\"", "\"<=12.5\"", "\">=\"&In!A1", "\"=30\"", "\"<>8\"", "\"<0\""]),
    ("{textual}", &["\"rifle\"", "\"RIFLE\"", "\"=pistol\"", "\"<>rifle\"", "\"r*\"", "\"*l?\"", "\"<>*e\"", "In!B2"]),
    // Anything at all, and any range.
    ("{x}", &[
        "0", "1", "-8", "0.1", "0.3", "6.05", "(0.1+0.2)", "(0.7-0.4)", "(100.1+200.2)", "300.3", "1E+15", "1E+21",
        "0.00001", "1E-10", "123456789.123", "TRUE", "FALSE", "\"\"", "\"ak\"", "\"AK\"", "\"5\"", "\"1,5\"",
        "\"50%\"", "\"1/2\"", "\"TRUE\"", "\"a-b\"", "\"straße\"", "\"*\"", "\"~*\"", "\"<>\"", "\"=\"", "\"<>ak\"",
        "\">b\"", "\">0.3\"", "\"<>5\"", "In!B1", "In!B2", "In!B3", "In!B4", "In!B5", "In!B6", "In!B7", "In!B8",
        "In!B9", "In!B10", "In!A6", "(1/0)", "NA()",
    ]),
    ("{any}", &["In!A1:A6", "In!B1:B6", "In!B4:B9", "In!C1:C6", "In!D1:D6", "Guns!A2:A7", "Guns!E2:E7"]),
    ("{op}", &["+", "-", "*", "/"]),
    ("{cmp}", &["=", "<>", "<", ">", "<=", ">="]),
];

/// These must be calculated. After a `≡` comes what LibreOffice is asked, where it lacks a function.
pub(crate) const SURE: &str = r#"
-2^2
2^3^2
2^-1+--3*-In!A1%
0.1+0.2=0.3
100.1+200.2-300.3
1+2&3*4=3&12
{n}{op}{n}*{n}+{p}
({n} + {n}) / {p} ^ {d}
{n}{cmp}{n}
{p}{cmp}"5"
{t}={t}
{t}<>{t}
In!B6=TRUE
{t}&{n}&{t}
"x"&1/{p}&123456789012*{p}
ROUND(2.675,2)
ROUNDUP(0.1*3,1)
INT(4.35*100)
FLOOR(0.3,0.1)
ROUND({n},{d})
ROUNDUP({n},{d})
ROUNDDOWN({n},{d})
TRUNC({n},{d})+TRUNC({n})
INT({n})+ABS({n})*SIGN({n})
FLOOR({n},{step})
CEILING({n},{step})
_xlfn.FLOOR.MATH({n})+_xlfn.CEILING.MATH({n})
_xlfn.FLOOR.MATH({p},{step})+_xlfn.CEILING.MATH({p},{step})
_xlfn.FLOOR.MATH(-{p},-{step},{d})+_xlfn.CEILING.MATH(-{p},-{step},{d})
MROUND({p}*1.13,{p})+MROUND(7.5,5)
MOD({d}*7,{p})+MOD({p},-2)+MOD(2.675,0.1)
POWER({p},{d})+SQRT({p})+EXP({d})
LN({p})+LOG({p})+LOG({p},2)+LOG10({p})
SIN(RADIANS({n}))+COS(PI()/{p})+TAN({p})+DEGREES(ATAN({n}))
SQRT(-{p})
IF({b},{n},{t})
IF({b},{n})
IF(AND({b},{b}),1,IF(OR({b},NOT({b}),FALSE()),2,3))
AND(In!A1:A5)+OR(In!A1:B3)
_xlfn.IFS({b},{n},{b},{t})
_xlfn.SWITCH({i},1,"a",2,{n},"c")
_xlfn.SWITCH({name},"ak",1,"smg",2)
CHOOSE({i},{n},{t},{n})
IFERROR({n}/{d},-1)+IFERROR("ak"*2,5)+IFERROR(In!B7*2,7)
_xlfn.IFNA(MATCH({key},Guns!A:A,0),0)
ISBLANK(In!B1)+2*ISBLANK(In!B7)+4*ISNUMBER({n})+8*ISTEXT({t})
ISERROR(1/{d})+2*ISNA(NA())+4*ISNA(#N/A)
ROW()*100+COLUMN()+ROW(In!B4)*COLUMN(In!B4)
CONCATENATE({t},{n},{t})
_xlfn.CONCAT({t},{n},Guns!A2:A4)
_xlfn.TEXTJOIN(", ",{b},Guns!A2:A4,{t},{n})
LEFT({t},{i})&RIGHT({t},{i})&LEFT({t})&RIGHT({n})&MID({t},{i},{i})
LEN({t})+LEN({n})
UPPER({t})&LOWER({t})&"|"&TRIM({t})&"|"
SUM({range},{p})
MIN({range})+MAX({range},{p})
MAX(0,MIN(In!B1,In!B2,{p}))
AVERAGE({range})+MEDIAN({range})
PRODUCT({range},{p})
COUNT({range})*100+COUNTA({range})
SUMPRODUCT(Guns!B2:B7,Guns!C2:C7)
SUMIF(Guns!B2:B7,{numeric})+COUNTIF(damage,{numeric})
SUMIF(Guns!D2:D7,{textual},Guns!B2:B7)+COUNTIF(Arms[Class],{textual})
SUMIF(Guns!D:D,"rifle",Guns!B:B)+COUNTIF(Guns!B:B,">8")+COUNTIF(Guns!A:A,"<>")
AVERAGEIF(damage,{numeric})
AVERAGEIF(Guns!D2:D7,{textual},damage)
SUMIFS(Guns!C2:C7,damage,{numeric},Guns!D2:D7,{textual})
COUNTIFS(damage,{numeric},Guns!D2:D7,{textual})
VLOOKUP({key},Guns!$A$2:$D$7,{i},FALSE)
VLOOKUP({key},Guns!A:D,{i},0)*2
VLOOKUP({name},Arms,2,FALSE)&SUM(Arms)
VLOOKUP({level},Guns!E2:F7,2,FALSE)
VLOOKUP({level},Guns!E2:F7,2)
VLOOKUP({level},Guns!E:F,2,TRUE)
IFERROR(VLOOKUP(In!B1,Guns!A:D,2,FALSE),-1)
HLOOKUP("damage",Guns!A1:D7,{i},FALSE)
HLOOKUP({level},In!F1:H2,2)&HLOOKUP({level},In!F1:H2,2,TRUE)
MATCH({level},Guns!E2:E7)+MATCH({level},In!F1:H1,1)
LOOKUP({level},Guns!E2:E7,Guns!F2:F7)
INDEX(damage,MATCH({key},Guns!A2:A7,0))
INDEX(Guns!A1:D7,{i},{i})
INDEX(In!F1:H1,{i})
_xlfn.XLOOKUP({name},Guns!A2:A7,damage) ≡ INDEX(damage,MATCH({name},Guns!A2:A7,0))
_xlfn.XLOOKUP({level},In!F1:H1,In!F2:H2,{p}) ≡ _xlfn.IFNA(INDEX(In!F2:H2,MATCH({level},In!F1:H1,0)),{p})
_xlfn.XLOOKUP({name},Guns!A:A,Guns!D:D,"no",0) ≡ _xlfn.IFNA(INDEX(Guns!D:D,MATCH({name},Guns!A:A,0)),"no")
VLOOKUP({key},Guns!A:D,{i},)
VLOOKUP({level},Guns!E2:F7,2,)&HLOOKUP({level},In!F1:H2,2,)
MATCH({level},Guns!E2:E7,)
_xlfn.XLOOKUP({name},Guns!A2:A7,damage,,0) ≡ INDEX(damage,MATCH({name},Guns!A2:A7,0))
IF({b},,{n})
IF({b},{t},)
IF({b},,)+2*IF({b},IF({b},,{p}),{p})
IFERROR({n}/{d},)+_xlfn.IFNA(MATCH({key},Guns!A:A,),)
ROUND({n},)+ROUNDUP({n},)+ROUNDDOWN({n},)+TRUNC({n},)
SUM(,{p},,IF({b},,{p}),)
In!A6+{i}
own*{p}
"#;

/// These may be left to their saved results, but must never come to anything else.
pub(crate) const WILD: &str = r#"
{x}{op}{x}
IFERROR({x}{op}{x},"no")
({x}-{x})>0
{x}^{x}
-{x}%
{x}{cmp}{x}
{x}={x}
{x}&""
IF({x},{x},{x})&""
IFERROR({x},1)&""
AND({x},{x})
OR({any})
NOT({x})
_xlfn.SWITCH({x},{x},1,{x},2,3)
CHOOSE({x},1,2)
ISNUMBER({x})+2*ISTEXT({x})+4*ISERROR({x})
ROUND({x},{d})
INT({x})
MOD({x},{x})
MOD({n},{step})
MROUND({x},{n})
FLOOR({n},{n})
CEILING({n},{n})
_xlfn.FLOOR.MATH({n},{n})
LOG({x},{x})
LEN({x})
UPPER({x})&TRIM({x})
LEFT({x},{n})
MID({x},{n},{n})
_xlfn.TEXTJOIN("-",{b},{any},{x})
SUM({x},{any})
MIN({x},{x})
MAX({any})
AVERAGE({x},{x})
MEDIAN({x},{any})
PRODUCT({x},{x})
COUNT({any})*10+COUNTA({any})
SUMPRODUCT({any},{any})
COUNTIF({any},{x})
COUNTIF({any},{textual})
COUNTIF({any},{numeric})
COUNTIF(Guns!A:A,{x})
SUMIF({any},{x},{any})
AVERAGEIF({any},{x},{any})
SUMIFS({any},{any},{x})
COUNTIFS({any},{x},{any},{x})
MATCH({x},{any},0)
MATCH({x},{any})
MATCH({n},{any})
VLOOKUP({x},In!B1:D9,{i},FALSE)
VLOOKUP({n},In!C1:D6,2)
VLOOKUP({name},Guns!A:H,8,FALSE)&""
VLOOKUP({name},Guns!A:H,8,FALSE)={x}
INDEX({any},{n})
COUNTA(Arms)
IFERROR(INDEX(Guns!B:B,{n}),-1)
"#;

/// These round a number that may be on an edge but for noise. Each must be calculated, and whatever
/// LibreOffice saved for it must be accepted.
pub(crate) const EDGE: &str = r#"
ROUND(50*1.15,0)
ROUND({tens}*{rate},0)
ROUND(-{tens}*{rate},0)*2+1
ROUND({tens}*{rate},0)-ROUND({tens}*{rate},0)
ROUND(ROUND({tens}*{rate},0)*{rate},1)&" hp"
ROUND({tens}*{rate}*10,-1)+ROUND({tens}*{rate}/100,2)
ROUNDUP({tens}*{rate}*2,0)+ROUNDDOWN({tens}*{rate},1)
INT({tens}*{rate}*2)+TRUNC({tens}*{rate}*2)
INT(({tens}+{rate}-{tens})*100)
ROUNDDOWN(({tens}+{rate}-{tens})*100,0)
ROUNDUP({tens}+{rate}-{tens},2)
FLOOR({tens}*{rate},0.5)+CEILING({tens}*{rate},0.1)
MROUND(ABS({n}),{step})
MROUND({tens}*{rate},1)+MROUND({rate},0.1)
"#;

/// These must be left to their saved results.
pub(crate) const REFUSED: &str = r#"
Circle!A1
Circle!B1
Circle!C1
RAND()*0
OFFSET(In!A1,1,0)
INDIRECT("In!A1")
SUMPRODUCT((damage>8)*Guns!C2:C7)
MATCH(8,damage,-1)
VLOOKUP("ak",Guns!A2:B7,2)
IFERROR("1,5"*2,0)
_xlfn.XLOOKUP(5,Guns!E2:E7,Guns!F2:F7,0,-1)
TEXT(1.5,"0.00")
IF(TRUE,,1)&"x"
IF(TRUE,,1)=""
AVERAGE(1,,2)
"#;

/// As an ods file spells them, in a document that LibreOffice made itself. Its A1 has `ak`.
pub(crate) const NATIVE: &str = r#"
FLOOR({p}*1.13;{step})+CEILING({p}*1.13;{step})
FLOOR(-{p}*1.13;-{step})+CEILING(-{p}*1.13;-{step})
FLOOR(-{p}*1.13;-{step};{d})+CEILING(-{p}*1.13;-{step};{d})
FLOOR(-2.5)+CEILING(-2.5)
([.A1]="AK")+2*([.A1]="ak")+4*([.A1]<>"Ak")
COM.MICROSOFT.SWITCH([.A1];"AK";1;"ak";2)
COUNTIF([.A1:.A2];"AK")+2*COUNTIF([.A1:.A2];"A*")
MATCH("AK";[.A1:.A2];0)
VLOOKUP("AK";[.A1:.A2];1;0)
"#;
