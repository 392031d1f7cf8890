mod gravedad;
mod history;
mod mistakes;
mod properties;
mod turns;
