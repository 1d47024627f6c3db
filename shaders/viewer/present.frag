// Stretches the finished picture over the window, whose row 0 is at the bottom.

uniform sampler2D picture;
uniform vec2 window_size;

out vec4 colour;

void main() {
    vec2 place = gl_FragCoord.xy / window_size;
    colour = texture(picture, vec2(place.x, 1.0 - place.y));
}
