mod gravedad;
mod history;
mod mistakes;
mod pairs;
mod pieces;
mod properties;
mod showing;
mod turns;
