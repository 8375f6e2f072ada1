using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Golden.Builtin;
using static Program;

/// <summary>Any bytes give a catalog that can be read whole, or a <c>LoadException</c>.</summary>
internal static class RefusalTests
{
    private const int FormatAt = 8;
    private const int ChecksumAt = 12;
    private const int LengthAt = 16;
    private const int TableCountAt = 40;
    private const int RandomPacks = 5000;

    private static readonly byte[] Sound = Pack("Golden");
    private static readonly HashSet<string> Faults = [];

    public static void Run()
    {
        GivesTheReason();
        RefusesEveryCutAndEveryChangedByte();
        NamesTheColumn();
        SurvivesForgedPacks();
    }

    private static void GivesTheReason()
    {
        Check(Refusal(null).Error == LoadError.NotAPack);
        Expect("this is not a sheetc pack", Refusal("id,price,code"u8.ToArray()).Message);
        Expect("the pack has format 2, and this program reads format 1", Refusal(With(Sound, FormatAt, 2)).Message);
        Expect($"the pack is cut short: it has 50 bytes of {Sound.Length}", Refusal(Sound[..50]).Message);
        Check(Refusal([.. Sound, 0]).Error == LoadError.TooLong);
        LoadException other = Refusal(File.ReadAllBytes("Golden/whole.pack"));
        Check(other.Error == LoadError.OtherSchema && other.Message.EndsWith($"{Golden.Catalog.SchemaHash:x16}"));
    }

    private static void RefusesEveryCutAndEveryChangedByte()
    {
        for (int at = 0; at < Sound.Length; at++)
        {
            Check(Refusal(Sound[..at]).Error == (at < FormatAt ? LoadError.NotAPack : LoadError.Truncated));
            LoadError error = Refusal(With(Sound, at, (byte)(Sound[at] ^ 1))).Error;
            Check(at < LengthAt + sizeof(ulong) || error == LoadError.Checksum);
        }
    }

    private static void NamesTheColumn()
    {
        LoadException refusal = Refusal(Sealed(With(Sound, Sound.AsSpan().IndexOf("north"u8), 0xFF)));
        Expect("the pack is malformed in table `Map`, column `world`: a text is not UTF-8", refusal.Message);
        Check(refusal is { Error: LoadError.Malformed, Table: "Map", Column: "world" });
    }

    private static void SurvivesForgedPacks()
    {
        foreach (byte[] pack in Forgeries(Sound))
        {
            try
            {
                GoldenWalker.Walk(Golden.Catalog.Load(pack));
            }
            catch (LoadException refusal)
            {
                Faults.Add(refusal.Message.Split(": ")[^1]);
            }
        }
        foreach (byte[] pack in Forgeries(Pack("Names")))
        {
            try
            {
                Names.Data.Catalog.Load(pack);
            }
            catch (Names.Data.Builtin.LoadException refusal)
            {
                Faults.Add(refusal.Message.Split(": ")[^1]);
            }
        }
        IEnumerable<string> all = typeof(Fault).GetFields().Select(field => (string)field.GetValue(null)!);
        Expect("", string.Join("; ", all.Except(Faults)));
    }

    /// <summary>Packs whose length and checksum hold, and whose content has changed.</summary>
    private static IEnumerable<byte[]> Forgeries(byte[] pack)
    {
        yield return Sealed([.. pack, 0]);
        for (int at = TableCountAt; at < pack.Length; at++)
        {
            yield return Sealed(pack[..(at + 1)]);
            foreach (byte value in new byte[] { 0, 1, 2, 3, 0x7F, 0xFF })
            {
                yield return Sealed(With(pack, at, value));
            }
        }
        var random = new Random(1);
        for (int round = 0; round < RandomPacks; round++)
        {
            byte[] changed = pack;
            for (int change = 0; change < 3; change++)
            {
                changed = With(changed, random.Next(TableCountAt, pack.Length), (byte)random.Next(4));
            }
            yield return Sealed(changed);
        }
    }

    private static byte[] With(byte[] pack, int at, byte value) => [.. pack[..at], value, .. pack[(at + 1)..]];

    private static byte[] Sealed(byte[] pack)
    {
        BitConverter.GetBytes((ulong)pack.Length).CopyTo(pack, LengthAt);
        BitConverter.GetBytes(Checksum.Of(pack.AsSpan(LengthAt))).CopyTo(pack, ChecksumAt);
        return pack;
    }

    private static LoadException Refusal(byte[]? pack)
    {
        try
        {
            Golden.Catalog.Load(pack);
        }
        catch (LoadException refusal)
        {
            return refusal;
        }
        throw new InvalidOperationException("a bad pack was loaded");
    }
}
