//! The readers, on real files and on files made here.

mod common;
mod damage;
mod draco;
mod e57;
mod gltf;
mod gltf_poses;
mod las;
mod meshes;
mod parts;
mod pcd;
mod ply;
mod shared;
mod text_columns;
mod text_rows;
mod text_saved;
mod tiles;
mod writing;
