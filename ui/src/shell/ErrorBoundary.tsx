import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { Button } from "../parts/Button";
import { EmptyState } from "../parts/EmptyState";
import { t } from "./text";

/** Keeps a fault in one screen from blanking the window, with its pause switch and any open draft. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { problem: errorText(error) };
  }

  override render() {
    if (this.state.problem === undefined) return this.props.children;
    return (
      <EmptyState icon={CircleAlert} title={t("crashed")} text={this.state.problem}>
        <Button onClick={() => this.setState({ problem: undefined })}>{common("retry")}</Button>
      </EmptyState>
    );
  }
}
