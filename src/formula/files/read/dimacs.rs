//! DIMACS CNF, and WCNF with a header or in the form of 2022.
//!
//! Helper variables are numbered afresh, so that a huge number costs no memory. A comment `c name
//! NAME` names the next clause, and `c NUMBER NAME` a variable.

use rustc_hash::FxHashMap;

use super::draft::Expected;
use super::numbering::{decision_numbers, naming};
use crate::base::error::Error;
use crate::base::text::{counted, quoted};
use crate::formula::{Cnf, Counter, Lit};

#[derive(Clone, Copy)]
struct Header {
    line: usize,
    variables: u64,
    clauses: usize,
    /// In WCNF, the weight of a hard clause.
    top: Option<u64>,
}

/// A clause whose closing 0 has not been read yet.
struct Open {
    line: usize,
    /// `None` for a hard clause.
    weight: Option<u64>,
    lits: Vec<Lit>,
}

struct Reader<'a> {
    cnf: Cnf,
    header: Option<Header>,
    variables: FxHashMap<u64, Lit>,
    variable_names: FxHashMap<u64, &'a str>,
    next_name: &'a str,
    open: Option<Open>,
    soft: Vec<Open>,
    hard: usize,
}

pub(super) fn read(text: &str, expected: &Expected) -> Result<Cnf, Error> {
    let cnf = Cnf::new(
        expected.decisions.len(),
        Counter::Adder,
        expected.backend.budget.clone(),
    )
    .keeping_names(expected.backend.keeps_names);
    let variables = decision_numbers(text, expected.decisions)?
        .into_iter()
        .zip(cnf.decisions())
        .collect();
    let (header, variable_names, next_name, open, soft, hard) = Default::default();
    let mut reader = Reader {
        cnf,
        header,
        variables,
        variable_names,
        next_name,
        open,
        soft,
        hard,
    };
    let mut lines = (1..).zip(text.lines().map(str::trim));
    // The files of SATLIB end in a line of `%` and a line of `0`.
    for (line, text) in lines.by_ref().take_while(|&(_, text)| text != "%") {
        if reader.cnf.check().is_err() {
            return Ok(reader.cnf);
        }
        reader.read_line(text, line)?;
    }
    if let Some((line, _)) =
        lines.find(|&(_, text)| !matches!(text, "" | "0") && !text.starts_with('c'))
    {
        return Err(Error::at(line, "expected no clause after `%`"));
    }
    reader.finish(expected.has_objective)
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, text: &'a str, line: usize) -> Result<(), Error> {
        if !text.starts_with(['c', 'p']) {
            return text
                .split_whitespace()
                .try_for_each(|word| self.read_word(word, line));
        }
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["c", "name", name] => self.next_name = name,
            ["p", kind, variables, clauses, ref top @ ..]
                if self.header.is_none() && self.hard + self.soft.len() == 0 =>
            {
                let top = match (kind, top) {
                    ("cnf", []) => Some(None),
                    ("wcnf", []) => Some(Some(u64::MAX)),
                    ("wcnf", [top]) => top.parse().ok().map(Some),
                    _ => None,
                };
                let header = || {
                    Some(Header {
                        line,
                        variables: variables.parse().ok()?,
                        clauses: clauses.parse().ok()?,
                        top: top?,
                    })
                };
                self.header = Some(header().ok_or_else(|| not_a_header(text, line))?);
            }
            _ if text.starts_with('p') => return Err(not_a_header(text, line)),
            _ => self.variable_names.extend(naming(text)),
        }
        Ok(())
    }

    fn read_word(&mut self, word: &str, line: usize) -> Result<(), Error> {
        let is_weighted = self.header.is_none_or(|header| header.top.is_some());
        if self.open.is_none() && is_weighted {
            let weight = match (
                word.parse::<u64>(),
                self.header.and_then(|header| header.top),
            ) {
                _ if word == "h" => None,
                (Ok(weight), top) => {
                    Some(weight).filter(|&weight| top.is_none_or(|top| weight < top))
                }
                (_, Some(_)) => {
                    return Err(Error::at(
                        line,
                        format!("{} is not a whole weight", quoted(word)),
                    ));
                }
                (_, None) => {
                    let cause = "is not `h` or a whole weight, as WCNF has; a CNF starts with `p cnf VARIABLES CLAUSES`";
                    return Err(Error::at(line, format!("{} {cause}", quoted(word))));
                }
            };
            self.open = Some(Open {
                line,
                weight,
                lits: Vec::new(),
            });
            return Ok(());
        }
        let number: i64 = word
            .parse()
            .map_err(|_| Error::at(line, format!("{} is not a literal", quoted(word))))?;
        let mut open = self.open.take().unwrap_or(Open {
            line,
            weight: None,
            lits: Vec::new(),
        });
        if let Some(header) = self
            .header
            .filter(|header| number.unsigned_abs() > header.variables)
        {
            return Err(Error::at(
                line,
                format!(
                    "{number} is past the {} of the header",
                    counted(header.variables as usize, "variable")
                ),
            ));
        } else if number != 0 {
            let variable = *self
                .variables
                .entry(number.unsigned_abs())
                .or_insert_with(|| self.cnf.variable());
            open.lits
                .push(if number > 0 { variable } else { !variable });
            self.open = Some(open);
        } else if open.weight.is_some() {
            self.soft.push(open);
        } else {
            let name = std::mem::take(&mut self.next_name);
            self.cnf.name_constraints(|| name.to_owned());
            self.cnf.add_clause(open.lits);
            self.hard += 1;
        }
        Ok(())
    }

    fn finish(mut self, has_objective: bool) -> Result<Cnf, Error> {
        let clauses = self.hard + self.soft.len();
        match (self.open, self.header, self.soft.first()) {
            (Some(open), ..) => {
                return Err(Error::at(open.line, "the last clause does not end in 0"));
            }
            (_, Some(header), _) if header.clauses != clauses => {
                let cause = format!(
                    "the header promises {}, but there are {clauses}",
                    counted(header.clauses, "clause")
                );
                return Err(Error::at(header.line, cause));
            }
            (
                _,
                Some(Header {
                    line, top: None, ..
                }),
                _,
            ) if has_objective => {
                return Err(Error::at(
                    line,
                    "a plain CNF has no objective; a garden needs WCNF, LP or MPS",
                ));
            }
            (_, None, _) if clauses == 0 && !self.cnf.decisions().is_empty() => {
                return Err(Error::at(1, "there is no formula"));
            }
            (_, None, Some(first)) if self.hard == 0 && !self.cnf.decisions().is_empty() => {
                return Err(Error::at(
                    first.line,
                    "no clause is hard; a CNF starts with `p cnf VARIABLES CLAUSES`",
                ));
            }
            _ => {}
        }
        for (number, name) in self.variable_names {
            self.variables
                .get(&number)
                .into_iter()
                .for_each(|&variable| self.cnf.name_variable(variable, || name.to_owned()));
        }
        self.cnf.name_constraints(|| "soft".to_owned());
        for Open { line, weight, lits } in self.soft.into_iter().filter(|_| has_objective) {
            let weight = weight
                .and_then(|weight| weight.try_into().ok())
                .ok_or_else(|| Error::at(line, "the weight is past the limit of 2^32"))?;
            let holds = !self.cnf.and(lits.iter().map(|&lit| !lit));
            self.cnf.reward(holds, weight);
        }
        Ok(self.cnf)
    }
}

fn not_a_header(text: &str, line: usize) -> Error {
    Error::at(
        line,
        format!(
            "{} is not the one header before the clauses, such as `p cnf 4 8`",
            quoted(text)
        ),
    )
}
