mod scene;

pub use scene::{Scene, Sprite};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Playing,
    Won(Option<String>),
    Lost(String),
}
