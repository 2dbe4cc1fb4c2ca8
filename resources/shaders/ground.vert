uniform vec2 ground; // height and radius

out vec2 plan;

// A fan of eight corners about the unit circle, facing up.
void main() {
    float angle = 0.785398 * float(gl_VertexID);
    plan = 1.083 * vec2(sin(angle), cos(angle));
    gl_Position = toClip * vec4(plan.x * ground.y, ground.x, plan.y * ground.y, 1.0);
}
