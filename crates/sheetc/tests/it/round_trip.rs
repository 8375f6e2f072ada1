//! Random schemas and rows read back the same through both storages and through `export`.

use serde_json::{Value, json};

use crate::support::{Dice, Folder, record};

const TABLES: usize = 30;
const VARIANTS: [&str; 3] = ["Red", "Green", "파랑"];

#[derive(Clone)]
enum Ty {
    Bool,
    Int(&'static str, i128, i128),
    F32,
    F64,
    Decimal,
    Text,
    Date,
    Duration,
    Color,
    Flags,
    /// A table, and how many rows it has.
    Ref(usize, usize),
    Option(Box<Ty>),
    Vec(Box<Ty>),
    Array(Box<Ty>, usize),
    Map(Box<Ty>),
    Struct(usize, Vec<Ty>),
}

/// A value as it is exported, which is also how it is typed, and as Rust's `{:?}` shows it.
struct Sample(Value, String);

struct Maker {
    dice: Dice,
    schema: String,
    structs: usize,
    sizes: Vec<usize>,
}

fn key(table: usize, row: usize) -> Sample {
    let key = if table.is_multiple_of(2) {
        json!(format!("key_{row}"))
    } else {
        json!(row as i64 * 1000 - 2000)
    };
    let debug = key.to_string();
    Sample(key, debug)
}

fn joined(samples: &[Sample]) -> String {
    samples
        .iter()
        .map(|sample| sample.1.as_str())
        .collect::<Vec<_>>()
        .join(", ")
}

impl Maker {
    fn ty(&mut self, depth: usize) -> Ty {
        let ints = [
            ("u8", 0, 255),
            ("i16", -32768, 32767),
            ("u32", 0, u32::MAX.into()),
            ("i64", i64::MIN.into(), i64::MAX.into()),
            ("u64", 0, u64::MAX.into()),
        ];
        match self.dice.below(if depth < 3 { 19 } else { 12 }) {
            0 => Ty::Bool,
            1 => Ty::F32,
            2 => Ty::F64,
            3 => Ty::Decimal,
            4 | 5 => Ty::Text,
            6 => Ty::Date,
            7 => Ty::Duration,
            8 => Ty::Color,
            9 => Ty::Flags,
            10 => {
                let table = self.dice.below(TABLES);
                if self.sizes[table] == 0 {
                    Ty::Bool
                } else {
                    Ty::Ref(table, self.sizes[table])
                }
            }
            11 | 12 => {
                let (name, least, most) = self.dice.pick(&ints);
                Ty::Int(name, least, most)
            }
            13 | 14 => match self.ty(depth + 1) {
                optional @ Ty::Option(_) => optional,
                inner => Ty::Option(Box::new(inner)),
            },
            15 => Ty::Vec(Box::new(self.ty(depth + 1))),
            16 => Ty::Array(Box::new(self.ty(depth + 1)), 1 + self.dice.below(3)),
            17 => Ty::Map(Box::new(self.ty(depth + 1))),
            _ => {
                let fields: Vec<Ty> = (0..=self.dice.below(3))
                    .map(|_| self.ty(depth + 1))
                    .collect();
                self.structs += 1;
                self.schema += &format!("[structs.S{}.fields]\n", self.structs);
                fields
                    .iter()
                    .enumerate()
                    .for_each(|(at, ty)| self.schema += &format!("f{at} = \"{}\"\n", spell(ty)));
                Ty::Struct(self.structs, fields)
            }
        }
    }

    fn sample(&mut self, ty: &Ty) -> Sample {
        let dice = &mut self.dice;
        let shown = |value: Value| {
            Sample(
                value.clone(),
                value.to_string().trim_matches('"').to_owned(),
            )
        };
        let listed = |samples: Vec<Sample>| {
            Sample(
                samples.iter().map(|sample| sample.0.clone()).collect(),
                format!("[{}]", joined(&samples)),
            )
        };
        match ty {
            Ty::Bool => shown(json!(dice.below(2) == 0)),
            Ty::Int(_, least, most) => {
                let between = least + i128::from(dice.roll()) % (most - least + 1);
                shown(
                    dice.pick(&[*least, *most, between, between])
                        .to_string()
                        .parse()
                        .unwrap(),
                )
            }
            Ty::F32 | Ty::F64 => {
                let number = dice.pick(&[0.1, -2.5, 0.0, 1.125, 3e30, 1e-20, 16_000_000.0]);
                Sample(json!(number), format!("{number:?}"))
            }
            Ty::Decimal => {
                let text = dice.pick(&["0", "1.28", "-0.000001", "999999999.999999", "0.57"]);
                Sample(text.parse().unwrap(), text.to_owned())
            }
            Ty::Text => {
                let pieces = [
                    "axe", "농부", "\"", "\\", "*/", "\n", ", ", "]", "{", ":", "\u{202E}", "\t",
                    "null", "🗡", "'",
                ];
                let text = format!(
                    "t{}.",
                    (0..dice.below(4))
                        .map(|_| dice.pick(&pieces))
                        .collect::<String>()
                );
                Sample(json!(text), format!("{text:?}"))
            }
            Ty::Date => shown(json!(format!(
                "{:04}-{:02}-{:02}",
                1 + dice.below(9999),
                1 + dice.below(12),
                1 + dice.below(28)
            ))),
            Ty::Duration => {
                let (seconds, debug) = dice.pick(&[
                    ("0", "0ns"),
                    ("0.25", "250ms"),
                    ("90", "90s"),
                    ("86400.001", "86400.001s"),
                ]);
                Sample(seconds.parse().unwrap(), debug.to_owned())
            }
            Ty::Color => shown(json!(dice.pick(&VARIANTS))),
            Ty::Flags => {
                let set: Vec<&str> = VARIANTS
                    .into_iter()
                    .filter(|_| dice.below(2) == 0)
                    .collect();
                Sample(json!(set), format!("{{{}}}", set.join(", ")))
            }
            Ty::Ref(table, rows) => {
                let Sample(value, debug) = key(*table, dice.below(*rows));
                Sample(value, format!("T{table}({debug})"))
            }
            Ty::Option(_) if dice.below(3) == 0 => Sample(Value::Null, "None".to_owned()),
            Ty::Option(inner) => {
                let Sample(value, debug) = self.sample(inner);
                Sample(value, format!("Some({debug})"))
            }
            Ty::Vec(element) => listed((0..dice.below(4)).map(|_| self.sample(element)).collect()),
            Ty::Array(element, length) => {
                listed((0..*length).map(|_| self.sample(element)).collect())
            }
            Ty::Map(value) => {
                let entries = (0..dice.below(3))
                    .map(|at| (format!("k{at}"), &**value))
                    .collect();
                let Sample(value, debug) = self.object(entries, |name| format!("{name:?}"));
                Sample(value, format!("{{{debug}}}"))
            }
            Ty::Struct(id, fields) => {
                let Sample(value, debug) = self.object(
                    fields
                        .iter()
                        .enumerate()
                        .map(|(at, ty)| (format!("f{at}"), ty))
                        .collect(),
                    str::to_owned,
                );
                Sample(value, format!("S{id} {{ {debug} }}"))
            }
        }
    }

    fn object(&mut self, parts: Vec<(String, &Ty)>, label: fn(&str) -> String) -> Sample {
        let samples: Vec<(String, Sample)> = parts
            .into_iter()
            .map(|(name, ty)| (name, self.sample(ty)))
            .collect();
        let debug = samples
            .iter()
            .map(|(name, sample)| format!("{}: {}", label(name), sample.1))
            .collect::<Vec<_>>()
            .join(", ");
        Sample(
            samples
                .into_iter()
                .map(|(name, sample)| (name, sample.0))
                .collect(),
            debug,
        )
    }
}

fn spell(ty: &Ty) -> String {
    match ty {
        Ty::Bool => "bool".into(),
        Ty::Int(name, ..) => (*name).into(),
        Ty::F32 => "f32".into(),
        Ty::F64 => "f64".into(),
        Ty::Decimal => "Decimal".into(),
        Ty::Text => "String".into(),
        Ty::Date => "Date".into(),
        Ty::Duration => "Duration".into(),
        Ty::Color => "Color".into(),
        Ty::Flags => "Flags<Color>".into(),
        Ty::Ref(table, _) => format!("Ref<T{table}>"),
        Ty::Option(inner) => format!("Option<{}>", spell(inner)),
        Ty::Vec(element) => format!("Vec<{}>", spell(element)),
        Ty::Array(element, length) => format!("[{}; {length}]", spell(element)),
        Ty::Map(value) => format!("Map<String, {}>", spell(value)),
        Ty::Struct(id, _) => format!("S{id}"),
    }
}

fn typed(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn round_trip(seed: u64) {
    let mut dice = Dice(seed);
    let sizes = (0..TABLES)
        .map(|at| {
            if at < 2 {
                510
            } else {
                dice.pick(&[0, 1, 3, 7, 20])
            }
        })
        .collect();
    let mut maker = Maker {
        dice,
        schema: format!("[enums.Color]\nvalues = {}\n", json!(VARIANTS)),
        structs: 0,
        sizes,
    };
    let folder = Folder::new(&[]);
    let (mut exported, mut program, mut printed) = (json!({}), String::new(), String::new());
    for table in 0..TABLES {
        let types: Vec<Ty> = (0..=maker.dice.below(6)).map(|_| maker.ty(0)).collect();
        let names: Vec<String> = ["id".to_owned()]
            .into_iter()
            .chain((0..types.len()).map(|at| format!("c{at}")))
            .collect();
        maker.schema += &format!(
            "[tables.T{table}]\nsource = \"t{table}.csv\"\nkey = \"id\"\n[tables.T{table}.columns]\nid = \"{}\"\n",
            ["String", "i32"][table % 2]
        );
        types
            .iter()
            .zip(&names[1..])
            .for_each(|(ty, name)| maker.schema += &format!("{name} = \"{}\"\n", spell(ty)));
        let (mut csv, mut rows) = (record(&names), Vec::<Value>::new());
        for row in 0..maker.sizes[table] {
            let samples: Vec<Sample> = [key(table, row)]
                .into_iter()
                .chain(types.iter().map(|ty| maker.sample(ty)))
                .collect();
            csv += &record(samples.iter().map(|sample| typed(&sample.0)));
            printed += &format!("({})\n", joined(&samples));
            rows.push(
                names
                    .iter()
                    .cloned()
                    .zip(samples.into_iter().map(|sample| sample.0))
                    .collect(),
            );
        }
        folder.write(&format!("t{table}.csv"), csv);
        exported[format!("T{table}")] = rows.into();
        let accessors = names
            .iter()
            .map(|name| format!("row.{name}()"))
            .collect::<Vec<_>>()
            .join(", ");
        program += &format!(
            "for row in catalog::T{table}::all() {{ assert_eq!(catalog::T{table}::get(row.id()), Some(row)); println!(\"{{:?}}\", ({accessors})); }}\n"
        );
    }
    for storage in ["literal", "packed"] {
        folder.write(
            "sheetc.toml",
            format!(
                "format = 1\n[rust]\nstorage = \"{storage}\"\n{}",
                maker.schema
            ),
        );
        let export = folder.export();
        for (name, rows) in exported.as_object().unwrap() {
            let (got, wanted) = (export[name].as_array().unwrap(), rows.as_array().unwrap());
            got.iter()
                .zip(wanted)
                .for_each(|(got, wanted)| assert_eq!(got, wanted, "seed {seed}, {name}"));
            assert_eq!(got.len(), wanted.len());
        }
        assert_eq!(folder.sheetc("generate").code, 0);
        let output = folder.run_program(&format!("fn main() {{ {program} }}"));
        output
            .lines()
            .zip(printed.lines())
            .for_each(|(got, wanted)| assert_eq!(got, wanted, "seed {seed}, {storage}"));
        assert_eq!(output.lines().count(), printed.lines().count());
    }
}

#[test]
fn random_projects_read_back_the_same() {
    (1..=2).for_each(round_trip);
}
