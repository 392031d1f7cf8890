mod library;
mod names;
mod stock;
