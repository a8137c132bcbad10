//! Where a node is and which way it faces, in 2D or 3D. The crowd has three coordinates, so in 2D z is 0.

use godot::prelude::*;

/// A node, as whichever class has its transform.
pub enum Body {
    Node3D(Gd<Node3D>),
    Node2D(Gd<Node2D>),
    Other,
}

impl Body {
    pub fn of(node: &Gd<Node>) -> Self {
        let solid = node.clone().try_cast().map(Self::Node3D);
        solid
            .or_else(|node| node.try_cast().map(Self::Node2D))
            .unwrap_or(Self::Other)
    }

    pub fn position(&self) -> Option<[f32; 3]> {
        match self {
            Self::Node3D(node) if node.is_instance_valid() && node.is_inside_tree() => {
                Some(node.get_global_position().to_array())
            }
            Self::Node2D(node) if node.is_instance_valid() && node.is_inside_tree() => {
                Some(flat(node.get_global_position()))
            }
            _ => None,
        }
    }

    /// Where a direction in the node's own space points in the world. Zero stands for Godot's usual front.
    pub fn facing(&self, front: Vector3) -> Option<[f32; 3]> {
        let front = Some(front).filter(|&front| front != Vector3::ZERO);
        match self {
            Self::Node3D(node) if node.is_instance_valid() && node.is_inside_tree() => {
                let basis = node.get_global_transform().basis;
                Some((basis * front.unwrap_or(Vector3::FORWARD)).to_array())
            }
            Self::Node2D(node) if node.is_instance_valid() && node.is_inside_tree() => {
                let front = front.map_or(Vector2::RIGHT, |it| Vector2::new(it.x, it.y));
                Some(flat(node.get_global_transform().basis_xform(front)))
            }
            _ => None,
        }
    }

    /// A position as this node's scripts have them: a `Vector2` in 2D, and otherwise a `Vector3`.
    pub fn vector(&self, [x, y, z]: [f32; 3]) -> Variant {
        match self {
            Self::Node2D(_) => Vector2::new(x, y).to_variant(),
            _ => Vector3::new(x, y, z).to_variant(),
        }
    }
}

/// The coordinates of a vector of any type.
pub fn coordinates(value: &Variant) -> Option<[f32; 3]> {
    match value.get_type() {
        VariantType::VECTOR3 => Some(value.to::<Vector3>().to_array()),
        VariantType::VECTOR3I => Some(value.to::<Vector3i>().to_vector3().to_array()),
        VariantType::VECTOR2 => Some(flat(value.to())),
        VariantType::VECTOR2I => Some(flat(value.to::<Vector2i>().to_vector2())),
        _ => None,
    }
}

/// The position of a vector, or of a node that is in the tree.
pub fn position(value: &Variant) -> Option<[f32; 3]> {
    coordinates(value).or_else(|| Body::of(&value.try_to().ok()?).position())
}

fn flat(Vector2 { x, y }: Vector2) -> [f32; 3] {
    [x, y, 0.0]
}
