//! Whole screens: for each, the data that it shows and a function that draws it.

pub mod browser;
pub mod editor;
pub mod health;
pub mod help;
pub mod level;
pub mod menu;
pub mod story;
