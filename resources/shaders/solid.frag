in vec3 point;
in vec3 normal;

uniform vec4 finish; // metal, gloss, glow, and whether the ball can shade it

out vec4 pixel;

// What a mirror would show: a dark floor, a pale sky and two soft lights.
vec3 studio(vec3 ray, float sunShare) {
    vec3 room = mix(vec3(0.09, 0.12, 0.18), vec3(0.50, 0.58, 0.72), smoothstep(-0.7, 0.9, ray.y));
    return room + daylight + vec3(6.0, 5.6, 5.0) * sunShare * smoothstep(0.90, 0.985, dot(ray, sun)) +
           (0.25 + 0.9 * finish.x) * smoothstep(0.35, 1.0, dot(ray, lamp));
}

void main() {
    vec3 n = normalize(normal);
    vec3 view = normalize(point - eye);
    vec2 open = mix(vec2(1.0), pastBall(point, n), finish.w);
    vec3 light = vec3(0.88, 0.83, 0.74) * max(0.85 * dot(n, sun) + 0.15, 0.0) * open.x +
                 vec3(0.17, 0.20, 0.25) * max(dot(n, lamp), 0.0) +
                 mix(vec3(0.07, 0.08, 0.12), vec3(0.17, 0.19, 0.24), 0.5 + 0.5 * n.y) * open.y + daylight * open.y;
    float grazing = 1.0 - abs(dot(n, view));
    grazing *= grazing;
    vec3 mirror = mix(vec3(finish.y * (0.06 + 0.7 * grazing * grazing)), colour, finish.x);
    vec3 lit = colour * (light * (1.0 - finish.x) + finish.z) + mirror * studio(reflect(view, n), open.x);
    pixel = vec4(encoded(lit), 1.0);
}
