layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normalAndGirth;

uniform vec4 placing;     // offset and scale, from metres
uniform float leastGirth; // for each unit of distance from the eye

out vec3 point;
out vec3 normal;
out vec2 plan; // x and z in metres

void main() {
    normal = normalAndGirth.xyz;
    plan = position.xz;
    point = position * placing.w + placing.xyz;
    float girth = normalAndGirth.w * placing.w;
    if (girth > 0.0) {
        point += normal * max(leastGirth * distance(point, eye) - girth, 0.0);
    }
    gl_Position = toClip * vec4(point, 1.0);
}
