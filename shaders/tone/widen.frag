// Stretches a picture that was shaded at fewer pixels over the whole frame.

uniform sampler2D source;
uniform vec2 picture_size;

out vec4 result;

void main() {
    result = textureLod(source, gl_FragCoord.xy / picture_size, 0.0);
}
