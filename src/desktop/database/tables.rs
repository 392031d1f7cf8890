//! The tables as SQL. A row's members are its columns.

use rusqlite::types::{Value as SqlValue, ValueRef};
use rusqlite::{Connection, params_from_iter};
use serde_json::Value;

use crate::app::ports::records::{Row, Table};
use crate::app::ports::storage::{Failure, Result, Tables};

/// SQLite has no boolean type, so these columns hold 0 or 1.
const BOOLEAN_COLUMNS: [&str; 3] = ["hinted", "reshuffled", "deleted"];

/// The database within one transaction.
pub struct SqlTables<'a>(pub &'a Connection);

impl Tables for SqlTables<'_> {
    fn select(&self, table: &Table, prefix: &[&str]) -> Result<Vec<Row>> {
        let (condition, order) = (matching(&table.key[..prefix.len()]), table.key.join(", "));
        let sql = format!("SELECT * FROM {} WHERE {condition} ORDER BY {order}", table.name);
        let mut statement = self.0.prepare_cached(&sql)?;
        let columns: Vec<_> = statement.column_names().map(String::from).collect();
        let rows = statement.query_and_then(params_from_iter(prefix), |row| {
            columns
                .iter()
                .enumerate()
                .map(|(at, name)| Ok((name, from_sql(name, row.get_ref(at)?)?)))
                .collect()
        })?;
        rows.collect()
    }

    fn replace(&self, table: &Table, row: Row) -> Result<()> {
        let members = row.as_object().into_iter().flatten();
        let (columns, values): (Vec<_>, Vec<_>) =
            members.map(|(name, value)| (&**name, to_sql(value))).unzip();
        let marks = vec!["?"; values.len()].join(", ");
        let sql = format!("REPLACE INTO {} ({}) VALUES ({marks})", table.name, columns.join(", "));
        self.0.prepare_cached(&sql)?.execute(params_from_iter(values))?;
        Ok(())
    }

    fn delete(&self, table: &Table, row: &Row) -> Result<()> {
        let sql = format!("DELETE FROM {} WHERE {}", table.name, matching(table.key));
        let values = table.key.iter().map(|column| to_sql(&row[column]));
        self.0.prepare_cached(&sql)?.execute(params_from_iter(values))?;
        Ok(())
    }
}

/// The condition that each of some columns equals a parameter.
fn matching(columns: &[&str]) -> String {
    columns.iter().map(|column| format!("{column} = ? AND ")).collect::<String>() + "true"
}

/// Every number in a record is unsigned, and is stored as the signed number with the same bits.
fn to_sql(value: &Value) -> SqlValue {
    match value {
        Value::String(text) => text.clone().into(),
        Value::Bool(flag) => (*flag).into(),
        number => number.as_u64().map(u64::cast_signed).into(),
    }
}

fn from_sql(column: &str, value: ValueRef) -> Result<Value> {
    Ok(match value {
        ValueRef::Integer(number) if BOOLEAN_COLUMNS.contains(&column) => (number != 0).into(),
        ValueRef::Integer(number) => number.cast_unsigned().into(),
        text => text.as_str().map_err(|_| Failure::Damaged)?.into(),
    })
}
