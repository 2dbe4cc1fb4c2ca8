layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normalAndGirth;

uniform vec4 placing;
uniform vec2 ground;
uniform vec3 toShadow;
uniform float leastGirth;
uniform float opacity;

out float darkness;

// Flattens a solid onto the ground along the caster's rays. A wire too thin for the texture gets wide and pale.
void main() {
    float girth = normalAndGirth.w * placing.w;
    float drawn = girth > 0.0 ? max(girth, leastGirth) : 0.0;
    vec3 point = position * placing.w + placing.xyz + normalAndGirth.xyz * (drawn - girth);
    float height = point.y - ground.x;
    vec2 plan = (point.xz - caster.xz / caster.y * height) / ground.y;
    darkness = opacity * (girth > 0.0 ? girth / drawn : 1.0) / (1.0 + 0.3 * height);
    gl_Position = vec4(2.0 * (plan * toShadow.z + toShadow.xy) - 1.0, 0.0, 1.0);
}
