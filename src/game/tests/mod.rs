mod gravedad;
mod history;
mod mistakes;
mod properties;
mod showing;
mod turns;
