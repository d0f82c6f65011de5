namespace Pickwise
{
    public partial struct Rule
    {
        /// <summary>What shows and was most likely meant: for any scene. Things hide each other.</summary>
        public static readonly Rule Visible = For(RuleKind.Visible);

        /// <summary>The angle from the ray, weighted by distance: for lasers, and most things in 3D.</summary>
        public static readonly Rule Angle = For(RuleKind.Angle);

        /// <summary>The distance from the ray: for raw coordinates.</summary>
        public static readonly Rule Offset = For(RuleKind.Offset);

        /// <summary>The exact ray cast.</summary>
        public static readonly Rule Ray = For(RuleKind.Ray);

        /// <summary>Pixels to the centre on screen: for mice and fingers.</summary>
        public static readonly Rule Screen = For(RuleKind.Screen);

        /// <summary>The nearest point on screen of the frontmost surface: for scans.</summary>
        public static readonly Rule Surface = For(RuleKind.Surface);
    }
}
