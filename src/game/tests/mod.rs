mod gravedad;
mod history;
mod mistakes;
mod pieces;
mod properties;
mod showing;
mod turns;
