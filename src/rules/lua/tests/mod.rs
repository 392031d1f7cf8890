mod library;
mod modules;
mod names;
mod stock;
