//! A level's health in words.

use crate::app::model::health::HealthReport;
use crate::language::t;
use crate::render::{HealthCard, Severity};
use crate::solve::Health;

/// The worse of how the level's health and its intent stand.
pub fn severity(report: &HealthReport) -> Severity {
    if report.avoided_claim().is_some() { Severity::Broken } else { health(report).0 }
}

/// The card has no picture yet.
pub fn card<'a>(report: &HealthReport, title: String) -> HealthCard<'a> {
    let ((level, words), par) = (health(report), report.level.par);
    let par = match (par, report.new_best()) {
        (Some(par), Some(best)) if best.moves != par => t!("health-par-moved", par = par, moves = best.moves),
        (Some(par), _) => t!("browser-par", par = par),
        (None, _) => String::new(),
    };
    HealthCard {
        title,
        scene: None,
        severity: severity(report),
        health: (level, words()),
        par,
        intent: intent(report),
    }
}

fn health(report: &HealthReport) -> (Severity, fn() -> String) {
    match report.health() {
        _ if report.problem.is_some() => (Severity::Broken, || t!("health-error")),
        _ if report.has_no_goal() => (Severity::Neutral, || t!("health-no-goal")),
        Some(Health::Intact) => (Severity::Good, || t!("health-intact")),
        Some(Health::Shortcut) => (Severity::Broken, || t!("health-shortcut")),
        Some(Health::Unsolvable) => (Severity::Broken, || t!("health-unsolvable")),
        Some(Health::Changed) if report.has_lost_solution() => (Severity::Broken, || t!("health-changed")),
        Some(Health::Changed) => (Severity::Neutral, || t!("health-unstored")),
        Some(Health::Unknown) if report.has_lost_solution() => (Severity::Broken, || t!("health-unknown")),
        Some(Health::Unknown) => (Severity::Neutral, || t!("health-unknown")),
        None if report.has_lost_solution() => (Severity::Broken, || t!("health-solution-fails")),
        None => (Severity::Neutral, || t!("searching")),
    }
}

fn intent(report: &HealthReport) -> (Severity, String) {
    if report.level.intent.is_empty() || report.health() == Some(Health::Unsolvable) {
        (Severity::Neutral, String::new())
    } else if report.avoided_claim().is_some() {
        (Severity::Broken, t!("health-intent-fails"))
    } else if report.is_intent_proved() {
        (Severity::Good, t!("health-intent-holds"))
    } else {
        (Severity::Neutral, t!("health-intent-open"))
    }
}
