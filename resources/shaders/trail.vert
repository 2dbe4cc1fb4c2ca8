layout(location = 0) in vec3 position;
layout(location = 1) in vec4 alongAndFreshness; // the sign of the last gives the side of the ribbon

uniform vec4 placing;
uniform float halfWidth; // for each unit of distance from the eye
uniform vec2 flattening; // 1 to lay it on the ground, and the ground's height

out float freshness;

// A ribbon that faces the viewer. The core profile has no wide lines.
void main() {
    vec3 point = position * placing.w + placing.xyz;
    vec3 along = alongAndFreshness.xyz;
    point.y = mix(point.y, flattening.y, flattening.x);
    along.y *= 1.0 - flattening.x;
    vec3 across = cross(along, eye - point);
    across *= sign(alongAndFreshness.w) * halfWidth * distance(eye, point) / max(length(across), 1e-9);
    freshness = abs(alongAndFreshness.w);
    gl_Position = toClip * vec4(point + across, 1.0);
}
