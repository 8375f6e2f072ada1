namespace GameData.Builtin
{
    using global::System;
    using global::System.Buffers.Binary;

    /// <summary>xxHash32 with the seed 0, which is a pack's checksum.</summary>
    internal static class Checksum
    {
        private const uint Prime1 = 0x9E3779B1;
        private const uint Prime2 = 0x85EBCA77;
        private const uint Prime3 = 0xC2B2AE3D;
        private const uint Prime4 = 0x27D4EB2F;
        private const uint Prime5 = 0x165667B1;

        /// <summary>xxHash32 takes four words at a time, each into an accumulator of its own.</summary>
        private const int StripeLength = 16;

        public static uint Of(ReadOnlySpan<byte> bytes)
        {
            unchecked
            {
                int at = bytes.Length - bytes.Length % StripeLength;
                uint hash = (at == 0 ? Prime5 : OfStripes(bytes.Slice(0, at))) + (uint)bytes.Length;
                for (; bytes.Length - at >= sizeof(uint); at += sizeof(uint))
                {
                    hash = RotateLeft(hash + Word(bytes, at) * Prime3, 17) * Prime4;
                }
                for (; at < bytes.Length; at++)
                {
                    hash = RotateLeft(hash + bytes[at] * Prime5, 11) * Prime1;
                }
                hash = (hash ^ (hash >> 15)) * Prime2;
                hash = (hash ^ (hash >> 13)) * Prime3;
                return hash ^ (hash >> 16);
            }
        }

        private static uint OfStripes(ReadOnlySpan<byte> bytes)
        {
            unchecked
            {
                uint first = Prime1 + Prime2;
                uint second = Prime2;
                uint third = 0;
                uint fourth = 0 - Prime1;
                for (int at = 0; at < bytes.Length; at += StripeLength)
                {
                    first = Round(first, Word(bytes, at));
                    second = Round(second, Word(bytes, at + 4));
                    third = Round(third, Word(bytes, at + 8));
                    fourth = Round(fourth, Word(bytes, at + 12));
                }
                return RotateLeft(first, 1) + RotateLeft(second, 7) + RotateLeft(third, 12) + RotateLeft(fourth, 18);
            }
        }

        private static uint Word(ReadOnlySpan<byte> bytes, int at) =>
            BinaryPrimitives.ReadUInt32LittleEndian(bytes.Slice(at));

        private static uint Round(uint accumulator, uint word) =>
            unchecked(RotateLeft(accumulator + word * Prime2, 13) * Prime1);

        private static uint RotateLeft(uint word, int bits) => (word << bits) | (word >> (32 - bits));
    }
}
