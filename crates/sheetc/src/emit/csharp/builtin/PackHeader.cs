namespace GameData.Builtin
{
    using global::System;
    using global::System.Buffers.Binary;

    /// <summary>The header that opens a pack. All numbers are little-endian.</summary>
    internal readonly struct PackHeader
    {
        public const int Length = 44;

        /// <summary>The bytes of <c>SHEETCPK</c>.</summary>
        private const ulong Magic = 0x4B50435445454853;
        private const uint Format = 1;
        private const int FormatAt = 8;
        private const int ChecksumAt = 12;

        /// <summary>The checksum covers everything from here to the end of the pack.</summary>
        private const int LengthAt = 16;
        private const int SchemaHashAt = 24;
        private const int SharedHashAt = 32;
        private const int TableCountAt = 40;

        /// <summary>Reads the header of a whole pack, and verifies its length, checksum and schema.</summary>
        public PackHeader(ReadOnlySpan<byte> pack, ulong schemaHash)
        {
            CheckFormat(pack);
            CheckLength(pack);
            if (UIntAt(pack, ChecksumAt) != Checksum.Of(pack.Slice(LengthAt)))
            {
                throw new LoadException(LoadError.Checksum, "the pack is damaged: its checksum does not match");
            }
            CheckSchema(ULongAt(pack, SchemaHashAt), schemaHash);
            SharedHash = ULongAt(pack, SharedHashAt);
            TableCount = UIntAt(pack, TableCountAt);
        }

        public ulong SharedHash { get; }

        public uint TableCount { get; }

        private static void CheckFormat(ReadOnlySpan<byte> pack)
        {
            if (pack.Length < FormatAt || ULongAt(pack, 0) != Magic)
            {
                throw NotAPack();
            }
            if (pack.Length < ChecksumAt)
            {
                throw Truncated(pack.Length, Length);
            }
            uint format = UIntAt(pack, FormatAt);
            if (format == 0)
            {
                throw NotAPack();
            }
            if (format > Format)
            {
                string message = $"the pack has format {format}, and this program reads format {Format}";
                throw new LoadException(LoadError.NewerFormat, message);
            }
        }

        private static void CheckLength(ReadOnlySpan<byte> pack)
        {
            if (pack.Length < Length)
            {
                throw Truncated(pack.Length, Length);
            }
            ulong expected = ULongAt(pack, LengthAt);
            if ((ulong)pack.Length < expected)
            {
                throw Truncated(pack.Length, expected);
            }
            if ((ulong)pack.Length > expected)
            {
                string message = $"the pack is too long: it has {pack.Length} bytes and not {expected}";
                throw new LoadException(LoadError.TooLong, message);
            }
        }

        private static void CheckSchema(ulong found, ulong expected)
        {
            if (found != expected)
            {
                string hashes = $"its schema hash is {found:x16}, and this program's is {expected:x16}";
                string message = $"the pack was made for other types or another target: {hashes}";
                throw new LoadException(LoadError.OtherSchema, message);
            }
        }

        private static LoadException NotAPack() => new(LoadError.NotAPack, "this is not a sheetc pack");

        private static LoadException Truncated(int found, ulong expected) =>
            new(LoadError.Truncated, $"the pack is cut short: it has {found} bytes of {expected}");

        private static uint UIntAt(ReadOnlySpan<byte> pack, int at) =>
            BinaryPrimitives.ReadUInt32LittleEndian(pack.Slice(at));

        private static ulong ULongAt(ReadOnlySpan<byte> pack, int at) =>
            BinaryPrimitives.ReadUInt64LittleEndian(pack.Slice(at));
    }
}
