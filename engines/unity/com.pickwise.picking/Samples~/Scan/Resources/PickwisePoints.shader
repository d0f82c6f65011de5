// Metal and Vulkan leave the size of a point undefined unless the vertex shader writes it.
Shader "Pickwise/Points"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #include "UnityCG.cginc"

            struct Dot
            {
                float4 position : SV_POSITION;
                fixed4 colour : COLOR;
                float size : PSIZE;
            };

            Dot place(float4 vertex : POSITION)
            {
                Dot placed;
                placed.position = UnityObjectToClipPos(vertex);
                placed.colour = lerp(fixed4(0.1, 0.3, 0.6, 1), fixed4(0.9, 0.85, 0.6, 1), saturate(vertex.y / 2 + 1.5));
                placed.size = 2;
                return placed;
            }

            fixed4 paint(float4 position : SV_POSITION, fixed4 colour : COLOR) : SV_Target
            {
                return colour;
            }
            ENDCG
        }
    }
}
