// What a cause of white water does to the water at a sample.

struct Stirring {
    float excess;   // On the scale of surface/foam_history.glsl, where foam begins at 0.
    float heaping;  // From 0 to 1: how fresh and thick that foam is.
    float plume;
    vec2 drift;     // How far the flow has carried it. Where this varies, it is drawn out.
};

const Stirring UNSTIRRED = Stirring(-4.0, 0.0, 0.0, vec2(0.0));

Stirring together(Stirring first, Stirring second) {
    return Stirring(
        max(first.excess, second.excess),
        max(first.heaping, second.heaping),
        max(first.plume, second.plume),
        first.drift + second.drift
    );
}
