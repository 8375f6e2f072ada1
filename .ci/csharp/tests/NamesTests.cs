using System;
using Names.Data;
using static Program;

/// <summary>The documented names, and what the golden project lacks.</summary>
internal static class NamesTests
{
    private static readonly Catalog Catalog = Catalog.Load(Pack("Names"));

    public static void Run()
    {
        SettlesNames();
        FallsBackToTheSourceLanguage();
        FindsReferencesInsideValues();
    }

    private static void SettlesNames()
    {
        Level level = Catalog.Level.Get(LevelKeys.Equals_)!;
        Check(level.Level_ == 500, "the overlay is applied");
        Check(level.ToString_ == Name.Name && (long)Name.ToString == long.MinValue);
        Expect("𠮷", Name.U20BB7.Name());
        Check(level.System.Limits_ == long.MinValue);
        Check(level.ReadColumns_[4] is Effect.Level { System: Name.U20BB7 });
        Expect("[equals, level_keys]", Catalog.Level.ByClassAndThis(true, DateTime.MinValue));
        Expect("[]", Catalog.Level.ByClassAndThis(false, DateTime.MaxValue.Date));
        Expect("0.5", Catalog.Level_.Level.BySystem(new DateTime(2026, 3, 4)));
        Check(Catalog.Level_.Level.Get(0.500m) is not null);
        Expect("𠮷, 2026-03-04T15:30:00", Catalog.Level_.Event.All[0]);
    }

    private static void FallsBackToTheSourceLanguage()
    {
        Expect("공격", Catalog.Text.Get("hit")!.InLanguage(TextLanguage.Ko));
        Expect("Hit", Catalog.Text.Get("hit")!.InLanguage(TextLanguage.En));
        Expect("", Catalog.Text.Get("flee")!.InLanguage(TextLanguage.En));
        Expect("Run", Catalog.Text.Get("run")!.InLanguage(TextLanguage.Ko));
    }

    private static void FindsReferencesInsideValues()
    {
        Expect("[equals, level_keys]", Catalog.Level.All[0].GetType_);
        Expect("[[0.5, 3], [-1], [0.5, 3]]", Catalog.Catalog_.All[0].Load);
        Expect("[hit]", Catalog.Level_.Level.Get(-1)!.Texts);
        Expect("[hit]", Catalog.Level_.Level.Get(3)!.Loads);
        Expect("[]", Catalog.Level_.Level.Get(4)!.Loads);
    }
}
